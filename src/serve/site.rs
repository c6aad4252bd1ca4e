//! Which request goes where.

use std::{io, net::SocketAddr};

use hyper::{HeaderMap, Method, Request, StatusCode, body::Incoming, header::ALLOW};
use serde_json::json;

use super::{
    Origin,
    api::{Api, query_fields},
    assets, cors,
    guard::Guard,
    log::Log,
    response::{Failure, Response, json, with_header},
};
use crate::{engine::Engine, game::Rules, input::Field, quoting::printable};

/// The page and the API.
pub(crate) struct Site {
    api: Api,
    guard: Guard,
    log: Log,
}

impl Site {
    /// `rules` apply where a request names none. `host` is the name that `address` was found by.
    pub fn new(
        engine: Engine,
        rules: Rules,
        host: &str,
        address: SocketAddr,
        origins: Vec<Origin>,
    ) -> io::Result<Site> {
        let guard = Guard { local_name: address.ip().is_loopback().then(|| host.into()), origins };
        Ok(Site { api: Api::new(engine, rules), guard, log: Log::start()? })
    }

    pub(super) async fn respond(&self, request: Request<Incoming>) -> Response {
        let (method, address) = (request.method().clone(), request.uri().clone());
        let origin = self.guard.named_origin(request.headers()).cloned();
        let response = self.route(request).await.unwrap_or_else(|failure| {
            if failure.status.is_server_error() {
                let (status, cause) = (failure.status.as_u16(), &failure.refusal.error);
                self.log.write(format!("error: {status} for {method} {}: {cause}", printable(&address.to_string())));
            }
            failure.response()
        });
        cors::share(response, origin)
    }

    async fn route(&self, request: Request<Incoming>) -> Result<Response, Failure> {
        let (head, body) = request.into_parts();
        let (path, query) = (head.uri.path(), query_fields(head.uri.query()));
        if path != "/health" {
            self.guard.check_host(&head.headers)?;
        }
        if path == "/api" || path.starts_with("/api/") {
            self.guard.check_origin(&head.headers)?;
        }
        match (&head.method, path) {
            (&Method::OPTIONS, _) if self.guard.named_origin(&head.headers).is_some() => {
                Ok(cors::preflight(&head.headers))
            }
            (&Method::POST, "/api") => self.api.post(query, body).await,
            (_, "/api") => Ok(wrong_method("POST")),
            (&Method::GET | &Method::HEAD, _) => self.get(path, query, &head.headers).await,
            _ => Ok(wrong_method("GET, HEAD")),
        }
    }

    async fn get(&self, path: &str, query: Vec<Field>, headers: &HeaderMap) -> Result<Response, Failure> {
        match path {
            "/health" => Ok(json(StatusCode::OK, &json!({"status": "ok"}))),
            "/api/analyze" | "/api/game" | "/api/prove" | "/api/puzzle" | "/api/traps" => {
                self.api.get(&path["/api/".len()..], query).await
            }
            _ => assets::find(path, headers)
                .ok_or_else(|| Failure::new(StatusCode::NOT_FOUND, "not_found", "there is nothing at this address")),
        }
    }
}

fn wrong_method(allowed: &'static str) -> Response {
    let failure = Failure::new(StatusCode::METHOD_NOT_ALLOWED, "bad_method", format!("this address takes {allowed}"));
    with_header(failure.response(), ALLOW, allowed)
}
