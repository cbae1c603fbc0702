//! Lines of JSON, whose keys keep their order.

use std::{fmt::Display, io};

use serde::{Serialize, Serializer};

/// Appends an object with these keys and values, and a line end. A key with `?` after it is left out
/// where its value is `None`, and `..record` stands for all the fields of one of the library's records.
macro_rules! write_json {
    (@entries $object:ident $(,)?) => {};
    (@entries $object:ident, $key:tt: $value:expr $(, $($rest:tt)*)?) => {
        $object.serialize_entry($key, &$value)?;
        write_json!(@entries $object $(, $($rest)*)?)
    };
    (@entries $object:ident, $key:tt ?: $value:expr $(, $($rest:tt)*)?) => {
        $value.iter().try_for_each(|value| $object.serialize_entry($key, value))?;
        write_json!(@entries $object $(, $($rest)*)?)
    };
    (@entries $object:ident, ..$record:expr $(, $($rest:tt)*)?) => {
        for (key, value) in serde_json::to_value(&$record)?.as_object().into_iter().flatten() {
            $object.serialize_entry(key, value)?;
        }
        write_json!(@entries $object $(, $($rest)*)?)
    };
    ($out:expr, $($entries:tt)+) => {{
        use serde::{Serializer, ser::SerializeMap};
        let mut serializer = serde_json::Serializer::new(&mut *$out);
        let mut write = || {
            let mut object = serializer.serialize_map(None)?;
            write_json!(@entries object, $($entries)+);
            object.end()
        };
        write().map(|()| $out.push(b'\n')).map_err(std::io::Error::from)
    }};
}

pub(crate) use write_json;

/// A value that goes into JSON as the string that it prints as.
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// Appends the line that stands in for a board that has no answer.
pub fn write_error(out: &mut Vec<u8>, json: bool, line: u64, error: &str) -> io::Result<()> {
    if json {
        return write_json!(out, "line": line, "error": error);
    }
    out.extend_from_slice(b"error\n");
    Ok(())
}
