//! A player in an ECAM championship: it subscribes, then answers the runner's calls.

mod journal;
mod listener;
mod subscription;
mod wire;

use std::{
    net::{SocketAddr, TcpListener},
    time::Duration,
};

use anyhow::{Context, bail};
use crossbeam_channel::RecvTimeoutError;
use journal::Journal;

use super::{Bot, Report};
use crate::{
    progress::note,
    protocol::{ecam::Subscription, twente::Name},
};

/// The runner never says that a game is over. An opponent can spend about 20 s on losing its three lives.
const SILENCE_THAT_ENDS_A_GAME: Duration = Duration::from_secs(30);

pub(crate) fn run(bot: &Bot, listen: SocketAddr, matricules: &[Name], report: &mut Report) -> anyhow::Result<()> {
    let socket = TcpListener::bind(listen).with_context(|| format!("cannot listen on {listen}"))?;
    let address = socket.local_addr()?;
    // A runner may call before it has answered the subscription.
    let answered = listener::start(socket, bot)?;

    let matricules = if matricules.is_empty() { std::slice::from_ref(&bot.name) } else { matricules };
    let matricules: Vec<&str> = matricules.iter().map(Name::as_str).collect();
    let subscription = Subscription { port: address.port(), name: bot.name.as_str(), matricules: &matricules };
    subscription::subscribe(&bot.server, address.ip(), &subscription)?;
    note!("subscribed to {} as {}; listening on {address}", bot.server, bot.name.as_str());

    let mut journal = Journal::default();
    while !report.is_complete() {
        let finished = match answered.recv_timeout(SILENCE_THAT_ENDS_A_GAME) {
            Ok((turn, answer)) => journal.add(turn, answer),
            Err(RecvTimeoutError::Timeout) => journal.close().into_iter().collect(),
            Err(RecvTimeoutError::Disconnected) => bail!("no longer listening on {address}"),
        };
        for record in finished {
            if !report.is_complete() {
                report.add(&record)?;
            }
        }
    }
    Ok(())
}
