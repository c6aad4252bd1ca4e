//! Lines of text as people save them, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;

/// The longest line or request, in bytes.
pub(crate) const MAX_LINE: usize = 64 << 10;

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the line is longer than the limit of 64 KiB")]
pub(crate) struct TooLong;

pub(crate) struct Line {
    /// From 1.
    pub number: u64,
    /// Bytes that are not UTF-8 are replaced, so a comment may be in any encoding.
    pub text: Result<String, TooLong>,
}

/// Reads UTF-8, or UTF-16 with a byte-order mark. A line ends with LF, CRLF or CR.
pub(crate) struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    number: u64,
    after_cr: bool,
    /// The rest of a line that was refused is still to be skipped.
    skipping: bool,
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl<'a> Lines<'a> {
    /// Waits for the first byte.
    pub fn new(mut input: impl BufRead + 'a) -> io::Result<Lines<'a>> {
        // The decoder waits for three bytes, which would stall a short first line, so it only sees what may be UTF-16.
        let may_be_utf16 = matches!(input.fill_buf()?.first(), Some(0xfe | 0xff));
        let input: Box<dyn Read> = if may_be_utf16 { Box::new(DecodeReaderBytes::new(input)) } else { Box::new(input) };
        Ok(Lines { input: BufReader::with_capacity(MAX_LINE, input), number: 0, after_cr: false, skipping: false })
    }

    /// Whether the next line has arrived already, so that reading it will not wait.
    pub fn is_ready(&self) -> bool {
        !self.skipping && self.arrived().iter().any(is_line_end)
    }

    /// Whether any of the next line has arrived.
    pub fn has_begun(&self) -> bool {
        !self.arrived().is_empty()
    }

    fn arrived(&self) -> &[u8] {
        let buffer = self.input.buffer();
        buffer.strip_prefix(b"\n").filter(|_| self.after_cr).unwrap_or(buffer)
    }

    fn read_text(&mut self) -> io::Result<Option<Result<String, TooLong>>> {
        let mut line = Vec::new();
        loop {
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() && line.is_empty() {
                return Ok(None);
            }
            if std::mem::take(&mut self.after_cr) && buffer.starts_with(b"\n") {
                self.input.consume(1);
                continue;
            }
            let end = buffer.iter().position(is_line_end);
            let (length, has_ended) = (end.unwrap_or(buffer.len()), end.is_some() || buffer.is_empty());
            if !self.skipping {
                line.extend(&buffer[..length]);
            }
            self.after_cr = buffer.get(length) == Some(&b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            if self.skipping {
                self.skipping = !has_ended;
            } else if line.len() > MAX_LINE {
                self.skipping = !has_ended;
                return Ok(Some(Err(TooLong)));
            } else if has_ended {
                return Ok(Some(Ok(
                    String::from_utf8(line).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
                )));
            }
        }
    }
}

impl Iterator for Lines<'_> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<io::Result<Line>> {
        self.number += 1;
        self.read_text().transpose().map(|text| Ok(Line { number: self.number, text: text? }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8], chunk: usize) -> Vec<(u64, Option<String>)> {
        struct Trickle<'a>(&'a [u8], usize);
        impl Read for Trickle<'_> {
            fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
                let most = buffer.len().min(self.1);
                self.0.read(&mut buffer[..most])
            }
        }
        let lines = Lines::new(BufReader::new(Trickle(bytes, chunk))).unwrap();
        lines.map(|line| line.map(|line| (line.number, line.text.ok())).unwrap()).collect()
    }

    #[test]
    fn every_encoding_and_line_end_reads_the_same_however_it_is_cut() {
        let expected: Vec<_> = (1..).zip(["a", "", "é"].map(|text| Some(text.to_owned()))).collect();
        for text in ["a\n\né", "a\r\n\r\né\r\n", "a\r\ré\r"] {
            let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
            for bytes in [text.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
                for chunk in [1, 2, 100] {
                    assert_eq!(read(&bytes, chunk), expected);
                }
            }
        }
    }

    #[test]
    fn a_line_past_the_limit_is_refused_once() {
        let text = format!("{}\n{}\r\nb", "a".repeat(MAX_LINE), "a".repeat(3 * MAX_LINE));
        let lengths: Vec<_> = read(text.as_bytes(), 1000)
            .into_iter()
            .map(|(number, text)| (number, text.map(|text| text.len())))
            .collect();
        assert_eq!(lengths, [(1, Some(MAX_LINE)), (2, None), (3, Some(1))]);
    }
}
