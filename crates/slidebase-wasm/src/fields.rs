//! What JavaScript asks: fields of the form `name=text`, each ended by a byte that UTF-8 never has.
//! A JSON reader would add a tenth to the download.

use std::str::FromStr;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const END: u8 = 0xff;

#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    /// A field's text, if it is given.
    pub fn text(self, name: &str) -> Option<&'a str> {
        let mut fields = self.0.split(|&byte| byte == END).flat_map(str::from_utf8);
        fields.find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
    }

    /// A field's value, if it is given.
    pub fn get<T: FromStr>(self, name: &str) -> std::result::Result<Option<T>, T::Err> {
        self.text(name).map(str::parse).transpose()
    }
}
