//! Joins the championship, in whichever framing the runner understands.

use std::{
    net::{IpAddr, SocketAddr, TcpStream},
    time::Duration,
};

use anyhow::anyhow;

use super::wire;
use crate::{
    bot::{
        Server,
        dial::{self, Backoff, Failure},
    },
    protocol::ecam::{Admission, Framing, Subscription},
    quoting::printable,
};

/// A runner that is sent the wrong framing may say nothing at all.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(2);

pub(super) fn subscribe(runner: &Server, listener: IpAddr, subscription: &Subscription) -> anyhow::Result<()> {
    let mut backoff = Backoff::default();
    while let Err(failure) = try_both_framings(runner, listener, subscription) {
        backoff.recover(runner, failure)?;
    }
    Ok(())
}

fn try_both_framings(runner: &Server, listener: IpAddr, subscription: &Subscription) -> Result<(), Failure> {
    let addresses = able_to_call(listener, runner.addresses()?).ok_or_else(|| {
        Failure::Fatal(anyhow!("the runner at {runner} cannot call back to {listener}; try --listen 0.0.0.0"))
    })?;
    let admission = exchange(&dial::connect(&addresses)?, Framing::Prefixed, subscription)
        .or_else(|_| exchange(&dial::connect(&addresses)?, Framing::Bare, subscription))?;
    match admission {
        Admission::Ok => Ok(()),
        Admission::Error { error } => {
            Err(Failure::Fatal(anyhow!("the runner refused the subscription: {}", printable(&error))))
        }
    }
}

/// The runner calls the address that we came from, so only some of its own addresses lead back to the listener.
fn able_to_call(listener: IpAddr, mut addresses: Vec<SocketAddr>) -> Option<Vec<SocketAddr>> {
    addresses.retain(|address| !listener.is_loopback() || address.ip().is_loopback() || address.ip().is_unspecified());
    addresses.sort_by_key(|address| address.is_ipv4() != listener.is_ipv4());
    (!addresses.is_empty()).then_some(addresses)
}

fn exchange(stream: &TcpStream, framing: Framing, subscription: &Subscription) -> Result<Admission, Failure> {
    wire::send(stream, framing, subscription)?;
    let (answered_in, body) = wire::receive(stream, ANSWER_TIMEOUT)?;
    match Admission::parse(&body) {
        Ok(Admission::Error { .. }) if answered_in != framing => Err(Failure::Lost("the framing was refused".into())),
        admission => admission.map_err(|error| Failure::Lost(error.to_string())),
    }
}

#[cfg(test)]
mod tests {
    use std::net::{Ipv4Addr, Ipv6Addr};

    use super::*;

    #[test]
    fn a_loopback_listener_needs_a_runner_on_loopback_and_prefers_its_own_family() {
        let [v4, v6, remote]: [SocketAddr; 3] =
            [(Ipv4Addr::LOCALHOST, 1).into(), (Ipv6Addr::LOCALHOST, 1).into(), ([192, 0, 2, 1], 1).into()];
        assert_eq!(able_to_call(v4.ip(), vec![remote, v6, v4]), Some(vec![v4, v6]));
        assert_eq!(able_to_call(v4.ip(), vec![remote]), None);
        assert_eq!(able_to_call(Ipv4Addr::UNSPECIFIED.into(), vec![remote]), Some(vec![remote]));
    }
}
