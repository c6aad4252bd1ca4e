//! The web app: an HTTP server for the engine protocol, and the page that uses it.

mod api;
mod assets;
mod connection;
mod guard;
mod log;
mod queue;
mod response;
mod site;

pub(crate) use connection::serve;
pub(crate) use site::Site;
