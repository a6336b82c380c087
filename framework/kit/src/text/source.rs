//! Turning a stream of bytes into tidied text, a chunk at a time.

use std::io::{self, Read};
use std::str::FromStr;

use encoding_rs::{Decoder, UTF_8};

use super::tidy::Tidy;
use super::wording::quoted;

/// Bytes asked for at a time.
pub(super) const CHUNK: usize = 1 << 16;

/// How files begin that people mistake for text.
const NOT_TEXT: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "a zip archive or an office document"),
    (b"\xd0\xcf\x11\xe0", "an office document"),
    (b"\x1f\x8b", "a gzip archive"),
    (b"%PDF-", "a PDF document"),
    (b"{\\rtf", "a rich text document"),
    (b"\x89PNG", "a picture"),
];

/// A file's encoding, for [`Input::with_encoding`](super::Input::with_encoding). It is parsed from
/// a [WHATWG label](https://encoding.spec.whatwg.org/#names-and-labels), such as `gbk` or `latin1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

/// Text that names no [`Encoding`], or is no list of [`Symbols`](super::Symbols).
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub(super) String);

impl FromStr for Encoding {
    type Err = ParseError;

    fn from_str(label: &str) -> Result<Self, ParseError> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or_else(|| {
            let advice = "give a WHATWG label, such as utf-16le, latin1, gbk or shift_jis";
            ParseError(format!("unknown encoding {}; {advice}", quoted(label)))
        })
    }
}

pub(super) struct Source {
    reader: Box<dyn Read>,
    /// A buffer, of which the first `length` bytes are still to be decoded.
    bytes: Vec<u8>,
    length: usize,
    decoder: Option<Decoder>,
    decoded: String,
    pub(super) encoding: Option<Encoding>,
    pub(super) has_ended: bool,
    pub(super) tidy: Tidy,
}

impl Source {
    pub(super) fn new(reader: impl Read + 'static) -> Self {
        Self {
            reader: Box::new(reader),
            bytes: vec![0; CHUNK],
            length: 0,
            decoder: None,
            decoded: String::new(),
            encoding: None,
            has_ended: false,
            tidy: Tidy::default(),
        }
    }

    /// What to add to an error that a wrong encoding may have caused.
    pub(super) fn hint(&self) -> String {
        if !self.tidy.is_suspect {
            return String::new();
        }
        let name = self.encoding.map_or(UTF_8, |encoding| encoding.0).name();
        format!(" (some bytes are not {name} text: name the file's encoding with --encoding)")
    }

    /// The bytes that are next to be decoded: a whole line of them, if a chunk can hold it.
    pub(super) fn head(&mut self) -> io::Result<&[u8]> {
        while self.length < CHUNK && !self.bytes[..self.length].contains(&b'\n') && self.read()? {}
        Ok(&self.bytes[..self.length])
    }

    /// Reads once, and adds the text to `text`.
    pub(super) fn read_onto(&mut self, text: &mut String) -> io::Result<()> {
        self.has_ended = self.length == 0 && !self.read()?;
        let bytes = &self.bytes[..std::mem::take(&mut self.length)];
        let is_kind = |(magic, _): &&(&[u8], _)| self.decoder.is_none() && bytes.starts_with(magic);
        if let Some((_, kind)) = NOT_TEXT.iter().find(is_kind) {
            return Err(io::Error::other(format!("it is {kind}, not plain text")));
        }
        let encoding = self.encoding.map_or(UTF_8, |encoding| encoding.0);
        let decoder = self.decoder.get_or_insert_with(|| encoding.new_decoder());
        self.decoded.clear();
        (self.decoded).reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
        _ = decoder.decode_to_string(bytes, &mut self.decoded, self.has_ended);
        self.tidy.push_str(&self.decoded, text);
        Ok(())
    }

    /// Adds to the bytes, and says whether there were any more.
    fn read(&mut self) -> io::Result<bool> {
        let count = loop {
            match self.reader.read(&mut self.bytes[self.length..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                count => break count?,
            }
        };
        if count == 0 {
            // A terminal would wait for a second Ctrl-D.
            self.reader = Box::new(io::empty());
        }
        self.length += count;
        Ok(count > 0)
    }
}
