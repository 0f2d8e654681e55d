//! What the two ends need from a transport: datagrams that may be lost or reordered, and a reason when it is over.

use arrayvec::ArrayVec;

use crate::time::Moment;

/// It fits the smallest path that QUIC allows, with QUIC's own header.
pub type Packet = ArrayVec<u8, 1024>;

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "boxing would allocate for every datagram")]
pub enum Arrival {
    /// `at` is when it reached this computer. A slow frame reads it later, and must not take that for network delay.
    Datagram { at: Moment, packet: Packet },
    /// The link is over, for this reason.
    Closed(String),
}

/// A client's end. It never blocks, and dropping it hangs up.
pub trait Link: Send {
    fn receive(&mut self, now: Moment) -> Option<Arrival>;

    /// What is sent before the connection is made is lost.
    fn send(&mut self, packet: &Packet, now: Moment);
}

/// One connection to a server. Numbers are not used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId(pub u64);

#[derive(Clone, Debug)]
pub enum PortEvent {
    Opened,
    Datagram { at: Moment, bytes: Vec<u8> },
    Closed,
}

/// The server's end. It never blocks.
pub trait Port: Send {
    /// Appends what has arrived, in order for each client.
    fn receive(&mut self, now: Moment, events: &mut Vec<(ClientId, PortEvent)>);

    fn send(&mut self, client: ClientId, packet: &Packet, now: Moment);

    /// Hangs up and tells the client why.
    fn close(&mut self, client: ClientId, reason: &str, now: Moment);

    /// Hands over all that was sent and closed. Doing that once a tick wakes the transport once, not for each client.
    fn flush(&mut self);
}
