//! Reaches a server, and tries again with back-off.

use std::{
    fmt, io,
    net::{SocketAddr, TcpStream, ToSocketAddrs},
    thread,
    time::Duration,
};

use anyhow::bail;

use crate::{progress::note, quoting::printable};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const WRITE_TIMEOUT: Duration = Duration::from_secs(10);
const FIRST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
/// A server that has never answered is more likely a typing mistake than an outage.
const FIRST_CONTACT_ATTEMPTS: u32 = 6;

pub(crate) struct Server {
    pub host: String,
    pub port: u16,
}

impl Server {
    pub(super) fn addresses(&self) -> io::Result<Vec<SocketAddr>> {
        Ok((self.host.trim_matches(['[', ']']), self.port).to_socket_addrs()?.collect())
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} port {}", printable(&self.host), self.port)
    }
}

/// Connects to the first of the addresses that answers.
pub(super) fn connect(addresses: &[SocketAddr]) -> io::Result<TcpStream> {
    let mut failure = io::Error::other("the host has no address");
    for address in addresses {
        match TcpStream::connect_timeout(address, CONNECT_TIMEOUT) {
            Ok(stream) => {
                stream.set_nodelay(true)?;
                stream.set_write_timeout(Some(WRITE_TIMEOUT))?;
                return Ok(stream);
            }
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

/// Why a connection was of no more use.
pub(super) enum Failure {
    /// Another connection may do better.
    Lost(String),
    Fatal(anyhow::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Lost(error.to_string())
    }
}

/// The pauses between attempts, each twice the one before.
#[derive(Default)]
pub(super) struct Backoff {
    failures: u32,
    has_made_contact: bool,
}

impl Backoff {
    /// Records a connection that worked for this long. From now on there is no limit to the attempts.
    pub fn worked_for(&mut self, time: Duration) {
        self.has_made_contact = true;
        // A server that drops us straight after each login must not be hammered.
        if time >= LONGEST_PAUSE {
            self.failures = 0;
        }
    }

    /// Says what went wrong and waits, or gives up.
    pub fn recover(&mut self, server: &Server, failure: Failure) -> anyhow::Result<()> {
        let cause = match failure {
            Failure::Lost(cause) => printable(&cause),
            Failure::Fatal(error) => return Err(error),
        };
        let Some(pause) = self.next_pause() else {
            bail!("cannot join {server}: {cause}; check --host, --port and --protocol, and that the server is running");
        };
        note!("{server}: {cause}; trying again in {:.1} s", pause.as_secs_f64());
        thread::sleep(pause);
        Ok(())
    }

    fn next_pause(&mut self) -> Option<Duration> {
        let pause = FIRST_PAUSE.saturating_mul(2u32.saturating_pow(self.failures)).min(LONGEST_PAUSE);
        self.failures = self.failures.saturating_add(1);
        (self.has_made_contact || self.failures < FIRST_CONTACT_ATTEMPTS).then_some(pause)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pauses(backoff: &mut Backoff) -> Vec<u128> {
        std::iter::from_fn(|| backoff.next_pause()).take(100).map(|pause| pause.as_millis()).collect()
    }

    #[test]
    fn pauses_double_up_to_a_ceiling_and_only_a_first_contact_is_given_up() {
        let mut backoff = Backoff::default();
        assert_eq!(pauses(&mut backoff), [200, 400, 800, 1600, 3200]);
        backoff.worked_for(Duration::ZERO);
        assert_eq!(pauses(&mut backoff), [10_000; 100]);
        backoff.worked_for(LONGEST_PAUSE);
        assert_eq!(pauses(&mut backoff)[..2], [200, 400]);
    }
}
