//! Keeps other web sites from using a visitor's browser to reach the server, unless `--origin` names them.

use std::net::IpAddr;

use hyper::{
    HeaderMap, StatusCode,
    header::{HOST, HeaderValue, ORIGIN},
    http::uri::Authority,
};

use super::{Origin, response::Failure};
use crate::protocol::Refusal;

pub(super) struct Guard {
    /// On loopback, the name that the server was started with. On a network, it cannot know all its names.
    pub local_name: Option<String>,
    pub origins: Vec<Origin>,
}

impl Guard {
    /// On loopback, `Host` must be an address, `localhost`, or a name that the server was given. Any other name has been
    /// pointed at this machine by someone else, which is DNS rebinding.
    pub fn check_host(&self, headers: &HeaderMap) -> Result<(), Failure> {
        let Some(host) = header(headers, "host").filter(|_| headers.get_all(HOST).iter().count() == 1) else {
            return Err(Refusal::bad_request("a request must have one `Host` header").into());
        };
        let Some(own_name) = &self.local_name else {
            return Ok(());
        };
        let name = host.parse::<Authority>().map(|authority| authority.host().to_ascii_lowercase()).unwrap_or_default();
        let is_address = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
        let is_given = name.eq_ignore_ascii_case(own_name) || self.origins.iter().any(|origin| origin.host == name);
        if is_address || is_given || name.rsplit('.').next() == Some("localhost") {
            return Ok(());
        }
        Err(forbidden("on loopback, `Host` must be localhost, an IP address or the name given to --host or --origin"))
    }

    /// Refuses what another site's page has asked for, unless the visitor is following a link. Programs other than
    /// browsers send none of these headers.
    pub fn check_origin(&self, headers: &HeaderMap) -> Result<(), Failure> {
        let is_own = match (header(headers, "sec-fetch-site"), header(headers, "origin")) {
            (Some("same-origin" | "none"), _) | (None, None) => true,
            // A form sends its origin, and a link does not.
            (Some(_), origin) => origin.is_none() && header(headers, "sec-fetch-dest") == Some("document"),
            (None, Some(origin)) => {
                origin.split_once("://").is_some_and(|(_, host)| Some(host) == header(headers, "host"))
            }
        };
        if is_own || self.named_origin(headers).is_some() {
            return Ok(());
        }
        Err(forbidden("the API does not answer other sites' pages, unless --origin names them"))
    }

    /// The request's `Origin`, if it is one of those named.
    pub fn named_origin<'a>(&self, headers: &'a HeaderMap) -> Option<&'a HeaderValue> {
        headers.get(ORIGIN).filter(|&sent| self.origins.iter().any(|origin| origin.text == *sent))
    }
}

fn forbidden(cause: &str) -> Failure {
    Failure::new(StatusCode::FORBIDDEN, "forbidden", cause)
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}
