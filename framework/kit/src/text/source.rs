//! Turning a stream of bytes into tidied text, a chunk at a time.

use std::io::{self, Read};

use super::ReadError;
use super::encoding::Encoding;
use super::tidy::Tidy;

/// Bytes asked for at a time.
pub(super) const CHUNK: usize = 1 << 16;

pub(super) struct Source {
    reader: Box<dyn Read>,
    has_ended: bool,
    /// Room for a chunk; the first `undecoded` bytes are left from the last one.
    bytes: Vec<u8>,
    undecoded: usize,
    encoding: Option<Encoding>,
    tidy: Tidy,
}

impl Source {
    pub(super) fn new(reader: impl Read + 'static) -> Self {
        Self {
            reader: Box::new(reader),
            has_ended: false,
            bytes: vec![0; CHUNK],
            undecoded: 0,
            encoding: None,
            tidy: Tidy::default(),
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Reads once, and adds whatever can be decoded to `text`. Errors call the source `name`.
    pub(super) fn read_onto(&mut self, text: &mut String, name: &str) -> Result<(), ReadError> {
        let count = loop {
            match self.reader.read(&mut self.bytes[self.undecoded..]) {
                Ok(count) => break count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(ReadError::io(name, &error)),
            }
        };
        self.has_ended = count == 0;
        let filled = self.undecoded + count;
        let bytes = &self.bytes[..filled];
        if self.encoding.is_none() {
            if let Some(kind) = binary_kind(bytes) {
                return Err(ReadError::new(
                    name,
                    None,
                    None,
                    format_args!("this is {kind}, not plain text"),
                ));
            }
            self.encoding = Encoding::detect(bytes, self.has_ended);
        }
        let decode =
            |encoding: Encoding| encoding.decode(bytes, self.has_ended, &mut self.tidy, text);
        let used = self.encoding.map_or(0, decode);
        self.bytes.copy_within(used..filled, 0);
        self.undecoded = filled - used;
        Ok(())
    }
}

/// What a file is, if it begins like one of those that people mistake for text.
fn binary_kind(head: &[u8]) -> Option<&'static str> {
    const KINDS: [(&[u8], &str); 6] = [
        (b"PK\x03\x04", "a zip archive or an office document"),
        (b"\xd0\xcf\x11\xe0", "an office document"),
        (b"\x1f\x8b", "a gzip archive"),
        (b"%PDF-", "a PDF document"),
        (b"{\\rtf", "a rich text document"),
        (b"\x89PNG", "a picture"),
    ];
    KINDS
        .iter()
        .find(|(magic, _)| head.starts_with(magic))
        .map(|&(_, kind)| kind)
}
