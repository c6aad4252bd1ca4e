//! Other people's text in our messages: cut short, and with whatever could steer a terminal escaped.

const MOST_PRINTABLE: usize = 200;

/// At most so many characters, and an ellipsis if there were more.
fn cut(text: &str, most: usize) -> (&str, &'static str) {
    text.char_indices().nth(most).map_or((text, ""), |(end, _)| (&text[..end], "..."))
}

/// At most so many characters, in double quotes.
pub(crate) fn quoted(text: &str, most: usize) -> String {
    let (start, ellipsis) = cut(text, most);
    format!("{start:?}{ellipsis}")
}

/// Without quotes, and fit for one column of a line.
pub(crate) fn printable(text: &str) -> String {
    let (start, ellipsis) = cut(text, MOST_PRINTABLE);
    let mut shown = String::new();
    for c in start.chars() {
        match c {
            '\'' | '"' | '\\' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    shown + ellipsis
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_not_text_is_escaped() {
        assert_eq!(printable("Zoë's \"bot\" 碁"), "Zoë's \"bot\" 碁");
        assert_eq!(printable("a\tb\n\x1b[2J\u{202e}"), r"a\tb\n\u{1b}[2J\u{202e}");
        assert_eq!(printable(&"é".repeat(201)), "é".repeat(200) + "...");
        assert_eq!([quoted("é\n", 2), quoted("é\nx", 2)], [r#""é\n""#, r#""é\n"..."#]);
    }
}
