//! What JavaScript asks: fields of the form `name=text`, each ended by a byte that UTF-8 never has.
//! A JSON reader would add a tenth to the download.

use std::str::FromStr;

/// JavaScript gets only an error's message, so any kind of error will do.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const END_OF_FIELD: u8 = 0xff;

/// The fields of one request.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    bytes: &'a [u8],
}

impl<'a> Fields<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes }
    }

    /// A field's text, if it is given.
    pub fn text(self, name: &str) -> Option<&'a str> {
        let mut fields = self.bytes.split(|&byte| byte == END_OF_FIELD).flat_map(str::from_utf8);
        fields.find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
    }

    /// A field's text, which is empty if it is not given.
    pub fn text_or_empty(self, name: &str) -> &'a str {
        self.text(name).unwrap_or_default()
    }

    /// A field's value, if it is given.
    pub fn get<T: FromStr>(self, name: &str) -> std::result::Result<Option<T>, T::Err> {
        self.text(name).map(str::parse).transpose()
    }

    /// A field's value, or its type's default if it is not given.
    pub fn get_or_default<T: FromStr + Default>(
        self,
        name: &str,
    ) -> std::result::Result<T, T::Err> {
        Ok(self.get(name)?.unwrap_or_default())
    }

    /// Whether a field is given as `true`.
    pub fn is_true(self, name: &str) -> bool {
        self.text(name) == Some("true")
    }
}
