//! A whole network on virtual time, for tests. Its moments are those of the server's clock.

use std::sync::{Arc, Mutex, MutexGuard};

use super::wire::Wire;
use super::{Arrival, ClientId, Link, Packet, Port, PortEvent, Quality};
use crate::time::{Moment, Span};

/// A client's clock, which has its own origin and runs at its own rate.
#[derive(Clone, Copy, Debug, Default)]
pub struct Skew {
    pub offset: Span,
    pub parts_per_million: f64,
}

impl Skew {
    pub fn local(self, moment: Moment) -> Moment {
        moment + self.offset + (moment - Moment::ORIGIN).scaled(self.parts_per_million / 1e6)
    }

    fn global(self, local: Moment) -> Moment {
        Moment::ORIGIN + (local - self.offset - Moment::ORIGIN).scaled(1.0 / (1.0 + self.parts_per_million / 1e6))
    }
}

pub struct Cable {
    pub quality: Quality,
    /// Everything towards the client is lost.
    pub deaf: bool,
    /// Changes each packet on its way to the client.
    pub tamper: Option<fn(&mut Packet)>,
    up: Wire<Packet>,
    down: Wire<Packet>,
    announced: bool,
    refusal: Option<(Moment, String)>,
}

#[derive(Clone, Default)]
pub struct Network(Arc<Mutex<Vec<Cable>>>);

impl Network {
    pub fn connect(&self, quality: Quality, skew: Skew) -> Box<dyn Link> {
        let mut cables = self.cables();
        let seed = cables.len() as u64;
        let (up, down) = (Wire::new(seed, 1), Wire::new(seed, 2));
        cables.push(Cable { quality, deaf: false, tamper: None, up, down, announced: false, refusal: None });
        Box::new(Plug { network: self.clone(), index: cables.len() - 1, skew })
    }

    /// In the order in which they were connected.
    pub fn cables(&self) -> MutexGuard<'_, Vec<Cable>> {
        self.0.lock().unwrap()
    }
}

impl Port for Network {
    fn receive(&mut self, now: Moment, events: &mut Vec<(ClientId, PortEvent)>) {
        for (client, cable) in (0..).map(ClientId).zip(self.cables().iter_mut()) {
            if !std::mem::replace(&mut cable.announced, true) {
                events.push((client, PortEvent::Opened));
            }
            while let Some((at, packet)) = cable.up.receive(now) {
                events.push((client, PortEvent::Datagram { at, bytes: packet.to_vec() }));
            }
        }
    }

    fn send(&mut self, client: ClientId, packet: &Packet, now: Moment) {
        let cable = &mut self.cables()[client.0 as usize];
        let mut packet = packet.clone();
        if let Some(tamper) = cable.tamper {
            tamper(&mut packet);
        }
        if !cable.deaf {
            cable.down.send(packet, now, &cable.quality);
        }
    }

    fn close(&mut self, client: ClientId, reason: &str, now: Moment) {
        let cable = &mut self.cables()[client.0 as usize];
        cable.refusal = Some((now + cable.quality.delay, reason.to_owned()));
    }

    fn flush(&mut self) {}
}

struct Plug {
    network: Network,
    index: usize,
    skew: Skew,
}

impl Link for Plug {
    fn receive(&mut self, now: Moment) -> Option<Arrival> {
        let (cable, now) = (&mut self.network.cables()[self.index], self.skew.global(now));
        match cable.down.receive(now) {
            Some((at, packet)) => Some(Arrival::Datagram { at: self.skew.local(at), packet }),
            None => cable.refusal.take_if(|(at, _)| *at <= now).map(|(_, reason)| Arrival::Closed(reason)),
        }
    }

    fn send(&mut self, packet: &Packet, now: Moment) {
        let cable = &mut self.network.cables()[self.index];
        cable.up.send(packet.clone(), self.skew.global(now), &cable.quality);
    }
}
