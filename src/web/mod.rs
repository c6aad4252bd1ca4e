//! The web app: an HTTP server for the engine protocol, and the page that uses it.

mod api;
mod assets;
mod connection;
mod cors;
mod guard;
mod log;
mod origin;
mod queue;
mod response;
mod site;

pub(crate) use connection::serve;
pub(crate) use origin::Origin;
pub(crate) use site::Site;
