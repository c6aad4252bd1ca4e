use super::{Op, Request};
use crate::{engine::Engine, game::Rules, input::Reader, stop::Stop, testing::mutants};

#[test]
fn fuzz_engine_requests() {
    let engine = Engine::new();
    for valid in [
        r#"{"op": "analyze", "position": "2769/31fa/85.e/4cb.:0", "id": [7, {"a": 1e3}], "rules": "classic"}"#,
        r#"{"op": "review", "position": "2769/31fa/85../4cb.:e moves d3:0 c3:d d4"}"#,
        r#"{"op": "move", "position": "2769/31fa/85.e/4cb.:0", "agent": "minimax:3", "time_ms": 50, "seed": 18446744073709551615}"#,
        r#"{"op": "game", "position": ":5 b3:c a1"}"#,
        r#"{"op": "traps", "position": "2769/31fa/85.e/4cb.:0"}"#,
        r#"{"op": "puzzle", "placements": 1, "seed": 7}"#,
    ] {
        assert!(Request::parse(valid, Reader::new(), &[]).unwrap().op.is_ok());
        for request in mutants(valid.as_bytes())
            .filter_map(|text| Request::parse(&String::from_utf8_lossy(&text), Reader::new(), &[]))
        {
            let is_refused = matches!(request.op, Err(_) | Ok(Op::Quit));
            let reply = serde_json::to_value(request.answer(engine.until(&Stop::NEVER))).unwrap();
            assert_eq!(reply["code"].is_string() && reply["error"].is_string(), is_refused, "{reply}");
        }
    }
}

#[test]
fn every_text_gets_a_reply() {
    let (engine, stop) = (Engine::builder().built_in_tables(false).open().unwrap(), Stop::when(|| true));
    for (request, code) in [
        (" # nothing", "bad_request"),
        ("quit", "bad_request"),
        (&" ".repeat(70_000), "too_long"),
        (r#"{"op": "puzzle", "placements": 257}"#, "bad_request"),
        (r#"{"op": "puzzle"}"#, "stopped"),
        (r#"{"op": "move", "position": "start"}"#, "stopped"),
        (r#"{"op": "review", "position": ":5"}"#, "stopped"),
        (r#"{"op": "traps", "position": ":5"}"#, "stopped"),
        ("start", "stopped"),
    ] {
        let reply = engine.until(&stop).reply(request, Rules::Classic);
        assert_eq!(serde_json::from_str::<serde_json::Value>(&reply).unwrap()["code"], code, "{reply}");
    }
}

#[test]
fn a_move_that_outlasts_its_bound_is_made_under_a_clock() {
    let engine = Engine::builder().built_in_tables(false).open().unwrap();
    let (position, agent) = (":5".parse().unwrap(), "perfect".parse().unwrap());
    let op = Op::Move { position, agent, time: None, bound: Some(std::time::Duration::from_millis(10)), seed: 0 };
    let reply = serde_json::to_value(Request { id: None, op: Ok(op) }.answer(engine.until(&Stop::NEVER))).unwrap();
    assert!(reply["move"].is_string(), "{reply}");
}
