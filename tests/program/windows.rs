//! Other people's programs on Windows, which has neither signals nor a shell of ours.
#![cfg(windows)]

use std::{
    io::{BufRead, BufReader, Read, read_to_string},
    os::windows::process::CommandExt,
    process::Command,
    sync::mpsc::channel,
    thread::spawn,
};

use serde_json::{Value as Json, json};

use crate::{
    bot_support::PATIENCE,
    contest_support::{Hall, list},
    support::{BINARY, Running, finish, piped},
};

/// A folder whose `hung.bat` starts a Python that says "asked", and never answers.
fn with_hung_wrapper() -> Hall {
    let hall = Hall::new();
    hall.write("hung.py", "import sys, time\ninput()\nprint('asked', file=sys.stderr, flush=True)\ntime.sleep(600)");
    hall.write("hung.bat", "@python hung.py\r\n");
    hall
}

/// Every program shares this pipe, so it ends only once they all have.
fn ends(notes: impl Read + Send + 'static) -> bool {
    let (sender, ended) = channel();
    spawn(move || sender.send(read_to_string(notes)));
    ended.recv_timeout(PATIENCE).is_ok()
}

#[test]
fn a_tournament_starts_programs_by_their_windows_paths() {
    let hall = Hall::new();
    hall.write("Zoë's bot.py", include_str!("../../examples/bot.py").replace('\n', "\r\n"));
    hall.write("bot.bat", "@python bot.py\r\n");
    hall.write("bot.py", include_str!("../../examples/bot.py"));
    let players = [r#"Zoë=exec:python ".\Zoë's bot.py""#, r"Ada=exec:.\bot.bat"];
    let words = "tournament random --games 2 --reuse --timeout-ms 600000 --json --save games";
    let standings = hall.run(words, &players).json();
    assert!(list(&standings["players"]).iter().all(|player| player["forfeits"] == 0), "{standings}");
    assert_eq!(hall.games("games").len(), 6);
}

#[test]
fn a_time_out_ends_the_program_inside_a_wrapper() {
    let hall = with_hung_wrapper();
    let mut run =
        Running::start(&mut hall.command("arena --games 1 --timeout-ms 3000", &[r"exec:.\hung.bat", "random"]));
    assert!(ends(run.child.stderr.take().unwrap()));
}

#[test]
fn a_run_that_is_killed_leaves_no_program_running() {
    let hall = with_hung_wrapper();
    let mut run = Running::start(&mut hall.command("arena --timeout-ms 600000", &[r"exec:.\hung.bat", "random"]));
    let mut notes = BufReader::new(run.child.stderr.take().unwrap());
    assert!((&mut notes).lines().any(|line| line.unwrap() == "asked"));
    run.child.kill().unwrap();
    assert!(ends(notes));
}

#[test]
fn ctrl_c_prints_the_result_so_far_and_is_no_forfeit() {
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    // It has a console of its own, whose every process gets the Ctrl-C. The bot dies of that at once, unless shielded.
    let driver = r#"import ctypes, os, signal, subprocess, sys
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
signal.signal(signal.SIGINT, lambda *_: None)
bot = "import signal, sys, time; signal.signal(2, signal.SIG_DFL); input(); sys.stderr.write('asked'); sys.stderr.flush(); time.sleep(600)"
words = ["arena", f'exec:python -c "{bot}"', "random", "--json", "--threads", "1", "--timeout-ms", "600000"]
run = subprocess.Popen([sys.argv[1], *words], stderr=subprocess.PIPE, stdout=sys.stdout)
assert run.stderr.read(5) == b"asked"
os.kill(0, signal.CTRL_C_EVENT)
sys.stderr.buffer.write(run.communicate(timeout=120)[1])
sys.exit(run.returncode)"#;
    let mut python = Command::new("python");
    let outcome = finish(piped(python.args(["-c", driver, BINARY]).creation_flags(CREATE_NO_WINDOW)), b"");
    let result: Json = serde_json::from_str(&outcome.fails(3, &["the result so far"])).unwrap();
    assert_eq!((&result["games"], &result["forfeits"]), (&json!(0), &json!([])), "{result}");
}
