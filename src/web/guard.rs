//! Keeps other web sites from using a visitor's browser to reach the server.

use std::net::IpAddr;

use hyper::{HeaderMap, StatusCode, http::uri::Authority};

use super::response::Failure;

/// The names that a request's `Host` may give.
pub(super) enum Hosts {
    /// On loopback: an address, `localhost`, or the name that the server was started with. Any other name has been
    /// pointed at this machine by someone else, which is DNS rebinding.
    Local(String),
    /// On a network, the server cannot know all its names.
    Any,
}

impl Hosts {
    pub fn check(&self, headers: &HeaderMap) -> Result<(), Failure> {
        let (Hosts::Local(own_name), Some(host)) = (self, header(headers, "host")) else {
            return Ok(());
        };
        let name = host.parse::<Authority>().map(|authority| authority.host().to_ascii_lowercase()).unwrap_or_default();
        let is_address = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
        if is_address || name.rsplit('.').next() == Some("localhost") || name.eq_ignore_ascii_case(own_name) {
            return Ok(());
        }
        let cause = "on loopback, `Host` must be localhost, an IP address or the name given to --host";
        Err(Failure::new(StatusCode::FORBIDDEN, "forbidden", cause))
    }
}

/// Refuses what another site's page has asked for, unless the visitor is following a link. Programs other than
/// browsers send none of these headers.
pub(super) fn check_origin(headers: &HeaderMap) -> Result<(), Failure> {
    let is_allowed = match (header(headers, "sec-fetch-site"), header(headers, "origin")) {
        (Some("same-origin" | "none"), _) | (None, None) => true,
        // A form sends its origin, and a link does not.
        (Some(_), origin) => origin.is_none() && header(headers, "sec-fetch-dest") == Some("document"),
        (None, Some(origin)) => origin.split_once("://").is_some_and(|(_, host)| Some(host) == header(headers, "host")),
    };
    let refusal = || Failure::new(StatusCode::FORBIDDEN, "forbidden", "the API does not answer other sites' pages");
    is_allowed.then_some(()).ok_or_else(refusal)
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}
