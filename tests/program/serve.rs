//! The web server, through plain sockets. The page has its own tests in `tests/browser`.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{Shutdown, TcpStream},
    sync::mpsc,
    thread,
    time::Duration,
};

use serde_json::{Value as Json, json};

use crate::support::{Running, command, run};

const MID_GAME: &str = ".9.b/1..8/..d0/3.f4:6";
/// A 2x2 block of light pieces, which only the squares rules count.
const BLOCK: &str = "02../46../..../....";

pub struct Server {
    address: String,
    process: Running,
}

pub struct Reply {
    status: u16,
    /// In lower case.
    head: String,
    pub body: String,
}

impl Reply {
    fn read(mut stream: TcpStream) -> Reply {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.to_lowercase(), body: body.into() }
    }

    #[track_caller]
    fn json(&self, status: u16) -> Json {
        assert_eq!(self.status, status, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    fn refuses(&self, status: u16, code: &str, phrase: &str) {
        assert_eq!(self.json(status)["code"], code);
        assert!(self.body.contains(phrase), "no {phrase:?} in: {}", self.body);
    }
}

impl Server {
    pub fn start(flags: &[&str]) -> Server {
        let mut process = Running::start(command(&["serve", "--port", "0"]).args(flags));
        let address = process.read_line().strip_prefix("Serving on http://").unwrap().to_owned();
        Server { address, process }
    }

    fn write(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    /// Each of `headers` ends with CRLF.
    fn send(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        let host = if headers.contains("Host:") { String::new() } else { format!("Host: {}\r\n", self.address) };
        self.write(&format!("{request} HTTP/1.1\r\n{host}Connection: close\r\n{headers}\r\n{body}"))
    }

    pub fn get(&self, target: &str) -> Reply {
        Reply::read(self.send(&format!("GET {target}"), "", ""))
    }

    pub fn post(&self, body: impl ToString) -> Reply {
        let body = body.to_string();
        Reply::read(self.send("POST /api", &format!("Content-Length: {}\r\n", body.len()), &body))
    }
}

#[test]
fn the_api_answers_as_the_engine_does() {
    let (server, mut engine) = (Server::start(&[]), Running::start(&mut command(&["engine"])));
    assert!(server.address.starts_with("127.0.0.1:"));
    for request in [
        json!({"op": "analyze", "position": MID_GAME, "id": 7}).to_string(),
        json!({"op": "review", "position": format!("{MID_GAME} moves a1:2")}).to_string(),
        json!({"op": "move", "position": MID_GAME, "agent": "level:2", "seed": 5}).to_string(),
        json!({"op": "move", "position": MID_GAME, "time_ms": 10_000}).to_string(),
        MID_GAME.into(),
        "info".into(),
    ] {
        assert_eq!(server.post(&request).json(200), engine.ask_json(&request));
    }
    assert_eq!(server.get("/api/analyze?position=.9.b%2F1..8+..d0+3.f4%3A6").json(200), engine.ask_json(MID_GAME));
    assert_eq!(server.get("/health").json(200)["status"], "ok");
}

#[test]
fn a_request_may_name_its_rules_and_otherwise_has_the_servers() {
    let server = Server::start(&["--rules", "squares"]);
    assert_eq!(server.post(BLOCK).json(200)["status"], "won");
    for (query, rules) in [("", "squares"), ("rules=classic", "classic")] {
        for route in ["analyze", "game", "puzzle"] {
            assert_eq!(server.get(&format!("/api/{route}?position={MID_GAME}&{query}")).json(200)["rules"], rules);
        }
        let posted = server.send(&format!("POST /api?{query}"), "Content-Length: 21\r\n", MID_GAME);
        assert_eq!(Reply::read(posted).json(200)["rules"], rules);
    }
    let named = json!({"op": "analyze", "position": MID_GAME, "rules": "classic"});
    assert_eq!(server.post(named).json(200)["rules"], "classic");
    server.get("/api/game?position=start&rules=chess").refuses(400, "bad_rules", "chess");
}

#[test]
fn a_query_has_the_fields_of_a_request() {
    let (server, board) = (Server::start(&[]), "6.c./.5.0/89../12d.");
    for (query, value) in [
        ("position=4.../.03./..../....:c&Rules=2x2".into(), "W9"),
        (format!("position={board}&hand=14&utm_source=mail"), "W3"),
        (format!("position={board}&moves=:e+c3:3"), "L2"),
        ("board=7,0,13,0,0,6,0,1,9,10,0,0,2,3,14,0&piece=15&from=one-based".into(), "W3"),
    ] {
        assert_eq!(server.get(&format!("/api/analyze?{query}")).json(200)["value"], value, "{query}");
    }
    assert_eq!(Reply::read(server.send("POST /api?hand=e", "Content-Length: 19\r\n", board)).json(200)["value"], "W3");
    assert_eq!(
        server.get(&format!("/api/prove?position={board}:e")).json(200)["strategy"][format!("{board}:e")],
        "c3:3"
    );
    server.get("/api/analyze?position=start&rule=squares").refuses(400, "bad_request", "`rule`");
    server.get("/api/analyze?position=start&position=:5+a1").refuses(400, "bad_request", "`position`");
    server.get("/api/analyze?position=start&op=move").refuses(400, "bad_request", "`op`");
    server.get("/api/puzzle?placement=5").refuses(400, "bad_request", "`placement`");
    server.get("/api/game?position=:5+%23+squares+rules&rules=classic").refuses(400, "bad_rules", "squares");
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let server = Server::start(&[]);
    server.post("0123/4567/....").refuses(400, "bad_position", "has 12");
    server.post("{").refuses(400, "bad_json", "not valid JSON");
    server.post("").refuses(400, "bad_request", "empty");
    server.post("quit").refuses(400, "bad_request", "`quit`");
    server.get("/api/analyze").refuses(400, "bad_request", "`position`");
    server.get("/api/analyze?position=%ff%00").refuses(400, "bad_position", "a1");
    server.get("/api/game?position=:0+a1:0").refuses(400, "illegal_move", "move 2");
    server.get("/api/puzzle?placements=2").refuses(400, "bad_request", "1, 3, 5 or 7");
    server.get("/api/puzzle?seed=-1").refuses(400, "bad_request", "`seed`");
    server.get("/../Cargo.toml").refuses(404, "not_found", "nothing");
    server.get("/api").refuses(405, "bad_method", "POST");

    let slow = server.post(json!({"op": "move", "position": "start", "time_ms": 10_001, "id": "x"}));
    slow.refuses(400, "bad_request", "limit of 10000");
    assert_eq!(slow.json(400)["id"], "x");
    for agent in ["minimax:7", "exec:true"] {
        server.post(json!({"op": "move", "position": "start", "agent": agent})).refuses(400, "bad_agent", "`agent`");
    }
}

#[test]
fn a_body_may_be_64_kib_and_no_more() {
    let server = Server::start(&[]);
    let padded = |length: usize| MID_GAME.to_owned() + &" ".repeat(length - MID_GAME.len());
    assert_eq!(server.post(padded(65_536)).json(200)["value"], "W7");
    server.post(padded(65_537)).refuses(413, "too_long", "64 KiB");
    let unsent = server.send("POST /api", "Content-Length: 1000000000\r\n", "");
    Reply::read(unsent).refuses(413, "too_long", "64 KiB");
    let chunks = format!("10001\r\n{}\r\n0\r\n\r\n", padded(0x10001));
    Reply::read(server.send("POST /api", "Transfer-Encoding: chunked\r\n", &chunks)).refuses(413, "too_long", "64 KiB");
}

#[test]
fn a_game_is_laid_out_in_half_turns() {
    let reply = Server::start(&[]).get("/api/game?position=1.+:0+A1:2+b1+:4+a2:6+b2&rules=squares").json(200);
    assert_eq!(reply["game"], ":0 a1:2 b1:4 a2:6 b2");
    let column =
        |name: &str| reply["steps"].as_array().unwrap().iter().map(|step| step[name].clone()).collect::<Json>();
    assert_eq!(column("move"), json!([null, ":0", "a1", ":2", "b1", ":4", "a2", ":6", "b2"]));
    assert_eq!(column("player"), json!([1, 2, 2, 1, 1, 2, 2, 1, 1]));
    let last = &reply["steps"][8];
    assert_eq!((&last["position"], &last["status"]), (&json!(BLOCK), &json!("won")));
    assert_eq!(last["quartos"], json!([{"squares": ["a1", "b1", "a2", "b2"], "traits": ["light", "solid"]}]));
}

#[test]
fn a_puzzle_is_a_rare_win_that_a_game_reached() {
    let server = Server::start(&[]);
    for rules in ["classic", "squares"] {
        for placements in [1, 3, 5, 7] {
            let puzzle = |seed| server.get(&format!("/api/puzzle?rules={rules}&placements={placements}&seed={seed}"));
            let (first, value) = (puzzle(1).json(200), format!("W{placements}"));
            assert_eq!(first, puzzle(1).json(200));
            assert_ne!(first, puzzle(2).json(200));
            let analysis = server.post(json!({"op": "analyze", "position": first["game"], "rules": rules})).json(200);
            assert_eq!((&analysis["position"], &analysis["value"]), (&first["position"], &json!(value)));
            let moves = analysis["moves"].as_array().unwrap();
            assert!(4 * moves.iter().filter(|turn| turn["value"] == *value).count() <= moves.len());
        }
    }
}

#[test]
fn overload_gets_503_while_what_needs_no_search_is_still_answered() {
    // Without tables, the first of these keeps the only worker for far longer than the test lasts.
    let mut server = Server::start(&["--threads", "1", "--no-tables"]);
    let (sender, replies) = mpsc::channel();
    for stream in (0..66).map(|_| server.send("GET /api/analyze?position=start", "", "")) {
        let sender = sender.clone();
        thread::spawn(move || stream.peek(&mut [0]).is_ok_and(|length| length > 0).then(|| sender.send(stream)));
    }
    let first = Reply::read(replies.recv_timeout(Duration::from_secs(120)).unwrap());
    first.refuses(503, "busy", "try again");
    assert!(first.head.contains("retry-after: 1"));
    for target in ["/health", "/", "/api/game?position=start"] {
        assert_eq!(server.get(target).status, 200);
    }
    let logged = BufReader::new(server.process.child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(logged, "error: 503 for GET /api/analyze?position=start: the server is busy; try again shortly");
}

#[test]
fn a_client_that_leaves_frees_its_worker() {
    // Each of these searches would keep the only worker for longer than the next request may wait for it.
    let server = Server::start(&["--threads", "1", "--no-tables"]);
    let (review, host) = (r#"{"op": "review", "position": ":5 b3:c", "rules": "squares"}"#, "Host: localhost");
    for request in [
        format!("GET /api/analyze?position=start&rules=squares HTTP/1.1\r\n{host}\r\nConnection: close\r\n\r\n"),
        format!("POST /api HTTP/1.1\r\n{host}\r\nContent-Length: {}\r\n\r\n{review}", review.len()),
    ] {
        for side in [Shutdown::Both, Shutdown::Write] {
            let mut leaver = server.write(&request);
            // The one thread for I/O takes requests in turn, so by this reply the search has begun.
            assert_eq!(server.get("/health").status, 200);
            leaver.shutdown(side).unwrap();
            assert_eq!(server.post(MID_GAME).json(200)["value"], "W7");
            assert_eq!(leaver.read(&mut [0]).unwrap(), 0);
        }
    }
}

#[test]
fn stalled_clients_are_dropped_and_hold_nobody_up() {
    let server = Server::start(&["--threads", "1"]);
    let silent = [server.write(""), server.write("GET /health HTT")];
    let half_sent = server.send("POST /api", "Content-Length: 100\r\n", "{");
    assert_eq!(server.post(MID_GAME).json(200)["value"], "W7");
    Reply::read(half_sent).refuses(408, "too_slow", "10 seconds");
    for mut stream in silent {
        assert_eq!(stream.read(&mut [0]).unwrap(), 0);
    }
}

#[test]
fn other_sites_are_kept_out() {
    let server = Server::start(&[]);
    let status = |headers: &str| Reply::read(server.send("GET /api/game?position=start", headers, "")).status;
    for allowed in [
        "Host: localhost:8080\r\nOrigin: http://localhost:8080\r\n",
        "Host: [::1]:8080\r\n",
        "Sec-Fetch-Site: same-origin\r\nOrigin: https://behind-a-proxy.example\r\n",
        "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: document\r\n",
    ] {
        assert_eq!(status(allowed), 200, "{allowed}");
    }
    for refused in [
        "Host: rebound.example\r\n",
        "Host: localhost.example\r\n",
        "Origin: http://other.example\r\n",
        "Origin: null\r\n",
        "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: image\r\n",
        "Sec-Fetch-Site: same-site\r\nSec-Fetch-Dest: document\r\nOrigin: http://localhost:1\r\n",
    ] {
        assert_eq!(status(refused), 403, "{refused}");
    }
    assert_eq!(Reply::read(server.send("GET /health", "Host: balancer.example\r\n", "")).status, 200);
    // The page must load, or it could not say why the API refuses it.
    assert_eq!(Reply::read(server.send("GET /api.js", "Origin: http://other.example\r\n", "")).status, 200);
}

#[test]
fn named_origins_pass_the_guards_and_may_read_every_reply() {
    let server =
        Server::start(&["--origin", " HTTP://Quarto.Example:80/", "--origin", "https://[0::1]:8443,http://b.example"]);
    let ask = |request: &str, headers: &str| Reply::read(server.send(request, headers, ""));
    let game = "GET /api/game?position=start";
    for origin in ["http://quarto.example", "https://[::1]:8443", "http://b.example"] {
        let leave = format!("access-control-allow-origin: {origin}\r\n");
        for more in ["", "Host: Quarto.example:81\r\n", "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: empty\r\n"] {
            for (request, status) in [(game, 200), ("POST /api", 400), ("GET /health", 200), ("OPTIONS /api", 204)] {
                let reply = ask(request, &format!("Origin: {origin}\r\n{more}"));
                assert_eq!(reply.status, status, "{request} {origin} {more}");
                assert!(reply.head.contains(&leave) && reply.head.contains("vary: origin"), "{}", reply.head);
            }
        }
    }
    let preflight = ask("OPTIONS /api", "Origin: http://b.example\r\nAccess-Control-Request-Headers: content-type\r\n");
    assert!(preflight.head.contains("allow-headers: content-type") && preflight.head.contains("allow-methods: get"));

    for other in ["https://quarto.example", "http://quarto.example:81", "http://a.quarto.example", "null"] {
        for request in [game, "OPTIONS /api"] {
            let reply = ask(request, &format!("Origin: {other}\r\n"));
            reply.refuses(403, "forbidden", "--origin");
            assert!(!reply.head.contains("access-control"), "{other}");
        }
    }
    ask(game, "Host: rebound.example\r\nOrigin: http://b.example\r\n").refuses(403, "forbidden", "`Host`");
}

#[test]
fn a_bad_origin_is_refused_with_its_cause() {
    for (origin, cause) in [
        ("", "starts with http://"),
        ("null", "starts with http://"),
        ("example.org", "starts with http://"),
        ("ftp://example.org", "starts with http://"),
        ("*", "no wildcards"),
        ("https://*.example.org", "no wildcards"),
        ("https://Example.org/quarto/", "write https://example.org"),
        ("https://example.org?view=play", "write https://example.org"),
        ("http://", "a scheme, a host"),
        ("http://:80", "a scheme, a host"),
        ("http://me@example.org", "write http://example.org"),
        ("http://a.example http://b.example", "a scheme, a host"),
        ("http://example.org:0", "invalid port"),
        ("http://example.org:65536", "invalid port"),
    ] {
        run(&["serve", "--port", "0", "--origin", origin]).fails(2, &["--origin", cause]);
    }
}

#[test]
fn every_file_of_the_page_is_served_under_a_strict_policy() {
    let (server, root) = (Server::start(&[]), concat!(env!("CARGO_MANIFEST_DIR"), "/src/page"));
    assert!(server.get("/?game=start").body.contains("<title>Quartobase"));
    let mut paths = vec![String::new()];
    while let Some(path) = paths.pop() {
        if let Ok(entries) = std::fs::read_dir(format!("{root}{path}")) {
            let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
            paths.extend(names.filter(|name| !name.starts_with('.')).map(|name| format!("{path}/{name}")));
            continue;
        }
        let reply = server.get(&path);
        assert_eq!(reply.body, std::fs::read_to_string(format!("{root}{path}")).unwrap(), "{path}");
        assert!(reply.head.contains("content-security-policy: default-src 'none'") && !reply.head.contains("unsafe"));
    }
}

#[test]
fn a_file_is_sent_again_only_if_it_has_changed() {
    let server = Server::start(&[]);
    let tag = |reply: &Reply| reply.head.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap().to_owned();
    let [own, other] = ["/main.js", "/app.js"].map(|path| tag(&server.get(path)));
    for (held, status) in [(own.clone(), 304), (format!("{other}, W/{own}"), 304), ("*".into(), 304), (other, 200)] {
        let reply = Reply::read(server.send("GET /main.js", &format!("If-None-Match: {held}\r\n"), ""));
        assert_eq!((reply.status, reply.body.is_empty(), tag(&reply)), (status, status == 304, own.clone()), "{held}");
    }
}

#[test]
fn a_request_names_one_host() {
    let server = Server::start(&[]);
    let get = |line: &str| Reply::read(server.write(&format!("GET {line}\r\nConnection: close\r\n\r\n")));
    for line in ["/ HTTP/1.1", "/api/game?position=start HTTP/1.0", "/ HTTP/1.1\r\nHost: localhost\r\nHost: a.example"]
    {
        get(line).refuses(400, "bad_request", "one `Host`");
    }
    assert_eq!(get("/health HTTP/1.0").status, 200);
}

#[test]
fn each_draw_is_listed_with_its_losing_replies() {
    let reply = Server::start(&[]).get("/api/traps?position=2769/31fa/85.e/4cb.:0").json(200);
    let moves = [json!({"move": "d4:d", "replies": 0, "losing": 0})];
    assert_eq!(reply, json!({"position": "2769/31fa/85.e/4cb.:0", "rules": "classic", "moves": moves}));
}

#[test]
fn a_port_in_use_is_named() {
    let server = Server::start(&[]);
    let port = server.address.rsplit(':').next().unwrap();
    run(&["serve", "--port", port]).fails(1, &[&format!("cannot listen on port {port}")]);
}
