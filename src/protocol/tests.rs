use super::json::{Op, Request};
use crate::{engine::Engine, game::Rules, testing::mutants};

#[test]
fn fuzz_engine_requests() {
    let engine = Engine::new();
    for valid in [
        r#"{"op": "analyze", "position": "2769/31fa/85.e/4cb.:0", "id": [7, {"a": 1e3}], "rules": "classic"}"#,
        r#"{"op": "review", "position": "2769/31fa/85../4cb.:e moves d3:0 c3:d d4"}"#,
        r#"{"op": "move", "position": "2769/31fa/85.e/4cb.:0", "agent": "minimax:3", "time_ms": 50, "seed": 18446744073709551615}"#,
    ] {
        assert!(Request::parse(valid, Rules::Classic).unwrap().op.is_ok());
        for request in
            mutants(valid.as_bytes()).filter_map(|text| Request::parse(&String::from_utf8_lossy(&text), Rules::Classic))
        {
            let is_refused = matches!(request.op, Err(_) | Ok(Op::Quit));
            let reply = serde_json::to_value(request.answer(&engine)).unwrap();
            assert_eq!(reply["code"].is_string() && reply["error"].is_string(), is_refused, "{reply}");
        }
    }
}
