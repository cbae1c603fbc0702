//! Turns the encodings that a byte-order mark announces into plain UTF-8.

use std::io::{self, Read};

/// Reads its source as UTF-8, without the byte-order mark. It never waits for more than it needs.
pub struct Utf8<R> {
    source: R,
    encoding: Option<Encoding>,
    /// Bytes that were read but not decoded, and decoded but not handed out.
    raw: Vec<u8>,
    ready: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

const MARKS: [(&[u8], Encoding); 3] = [
    (b"\xef\xbb\xbf", Encoding::Utf8),
    (b"\xff\xfe", Encoding::Utf16(u16::from_le_bytes)),
    (b"\xfe\xff", Encoding::Utf16(u16::from_be_bytes)),
];

impl<R: Read> Utf8<R> {
    /// Decodes `source`.
    pub fn new(source: R) -> Self {
        Self { source, encoding: None, raw: Vec::new(), ready: Vec::new() }
    }

    fn sniff(&mut self, at_end: bool) {
        if let Some(&(mark, encoding)) = MARKS.iter().find(|(mark, _)| self.raw.starts_with(mark)) {
            self.raw.drain(..mark.len());
            self.encoding = Some(encoding);
        } else if at_end || !MARKS.iter().any(|(mark, _)| mark.starts_with(&self.raw)) {
            self.encoding = Some(Encoding::Utf8);
        }
    }

    fn decode_utf16(&mut self, unit: fn([u8; 2]) -> u16, at_end: bool) {
        let mut units = self.raw.as_chunks().0;
        if let [whole @ .., last] = units
            && (0xd800..0xdc00).contains(&unit(*last))
        {
            units = whole;
        }
        let chars = char::decode_utf16(units.iter().map(|&pair| unit(pair)));
        let mut text: String = chars.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
        self.raw.drain(..2 * units.len());
        if at_end && !std::mem::take(&mut self.raw).is_empty() {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        self.ready = text.into_bytes();
    }
}

impl<R: Read> Read for Utf8<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.ready.is_empty() {
            let count = match self.source.read(out) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                count => count?,
            };
            if let Some(Encoding::Utf8) = self.encoding {
                return Ok(count);
            }
            self.raw.extend_from_slice(&out[..count]);
            if self.encoding.is_none() {
                self.sniff(count == 0);
            }
            match self.encoding {
                Some(Encoding::Utf8) => self.ready = std::mem::take(&mut self.raw),
                Some(Encoding::Utf16(unit)) => self.decode_utf16(unit, count == 0),
                None => {}
            }
            if count == 0 {
                break;
            }
        }
        let count = self.ready.as_slice().read(out)?;
        self.ready.drain(..count);
        Ok(count)
    }
}
