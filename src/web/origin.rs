//! The origins that a server has been told to trust.

use std::{net::Ipv6Addr, str::FromStr};

use hyper::Uri;

const EXAMPLE: &str = "such as https://example.org or http://localhost:3000";

/// A scheme, a host and perhaps a port.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    /// As a browser spells it in `Origin`: in lower case, and without the scheme's own port.
    pub(super) text: String,
    pub(super) host: String,
}

impl FromStr for Origin {
    type Err = String;

    fn from_str(text: &str) -> Result<Origin, String> {
        let text = text.trim().to_ascii_lowercase();
        if text.contains('*') {
            return Err(format!("there are no wildcards; name each origin, {EXAMPLE}"));
        }
        if !text.is_ascii() {
            return Err("write the name in ASCII, as browsers send it: xn--...".into());
        }
        let (scheme, usual_port) = match text.split_once("://") {
            Some(("http", _)) => ("http", 80),
            Some(("https", _)) => ("https", 443),
            _ => return Err(format!("an origin starts with http:// or https://, {EXAMPLE}")),
        };
        let malformed = || format!("an origin is a scheme, a host and perhaps a port, {EXAMPLE}");
        let address: Uri = text.parse().map_err(|_| malformed())?;
        let (authority, written_host) = address.authority().zip(address.host()).ok_or_else(malformed)?;
        let host = spell_host(written_host).filter(|_| !authority.as_str().contains('@')).ok_or_else(malformed)?;
        let text = match authority.port_u16() {
            Some(port @ 1..) if port != usual_port => format!("{scheme}://{host}:{port}"),
            port if port == Some(usual_port) || authority == written_host => format!("{scheme}://{host}"),
            _ => return Err("the port must be a number from 1 to 65535".into()),
        };
        // Dropping a path in silence would trust more than was asked for.
        if address.path() != "/" || address.query().is_some() {
            return Err(format!("an origin has no path, and covers all the pages of its host; write {text}"));
        }
        Ok(Origin { text, host })
    }
}

fn spell_host(host: &str) -> Option<String> {
    if host.starts_with('[') {
        return host.trim_matches(['[', ']']).parse::<Ipv6Addr>().ok().map(|address| format!("[{address}]"));
    }
    let is_name = !host.is_empty() && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte));
    is_name.then(|| host.into())
}
