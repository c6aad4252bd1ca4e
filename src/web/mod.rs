//! The web app: an HTTP server for the engine protocol, and the page that uses it.

mod api;
mod assets;
mod connection;
mod guard;
mod puzzle;
mod queue;
mod response;
mod site;
mod timeline;

pub(crate) use connection::serve;
pub(crate) use site::Site;
