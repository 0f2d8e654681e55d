//! What the real machine gives the frame.

use frameburn_pacer::FrameId;

use super::clipboard::{Clipboard, Errand};
use super::director::Director;
use super::screen::WindowScreen;
use crate::engine::{DisplayReport, Drawn, FrameHost, GpuTime, Picture, StepperMail};
use crate::game::{Request, Shell};
use crate::platform::services::Services;
use crate::platform::{clock, frame_log};
use crate::time::{Host, Moment, Span, TaskHost, Work};
use crate::trace::FrameRecord;
use crate::world::Cue;

pub struct DesktopHost {
    pub screen: WindowScreen,
    pub services: Services,
    pub clipboard: Clipboard,
    pub director: Option<Box<dyn Director>>,
    /// When the window last showed a simulated machine, whose frames are logged in place of its own.
    pub last_simulated: Option<Moment>,
    #[cfg(feature = "sound")]
    pub speakers: super::speakers::Speakers,
}

impl DesktopHost {
    pub fn request(&mut self, request: Request) {
        match request {
            Request::Copy(text) => self.clipboard.ask(Errand::Write(text), self.services.mailbox()),
            Request::Paste => self.clipboard.ask(Errand::Read, self.services.mailbox()),
            request => self.services.request(request),
        }
    }
}

impl Host for DesktopHost {
    fn now(&self) -> Moment {
        clock::now()
    }

    fn work(&mut self, work: Work) {
        clock::work(work);
    }
}

impl TaskHost<StepperMail> for DesktopHost {
    fn send(&mut self, mail: StepperMail) {
        self.services.send_to_stepper(mail);
    }
}

impl FrameHost<Shell> for DesktopHost {
    fn draw(&mut self, shell: &Shell, picture: &Picture<'_>) -> Drawn {
        if let Some((machine, frames)) = shell.simulated_frames() {
            self.last_simulated = Some(picture.now);
            frames.iter().for_each(|record| self.services.log(record, machine));
        }
        self.screen.draw(shell, picture)
    }

    fn present(&mut self, id: FrameId) {
        self.screen.present(id, clock::now);
    }

    fn display_report(&mut self) -> Option<DisplayReport> {
        self.screen.display_times.next()
    }

    fn gpu_time(&mut self) -> Option<GpuTime> {
        self.screen.gpu_time()
    }

    #[cfg(feature = "sound")]
    fn play(&mut self, cues: &[Cue], stepped: bool, volume: f32) {
        self.speakers.play(cues, stepped, volume);
        if let Some(notice) = self.speakers.notice() {
            self.services.mailbox().post(crate::game::News::Notice(notice).into());
        }
    }

    #[cfg(not(feature = "sound"))]
    fn play(&mut self, _cues: &[Cue], _stepped: bool, _volume: f32) {}

    fn record(&mut self, record: &FrameRecord) {
        if Some(record.start) > self.last_simulated {
            self.services.log(record, frame_log::REAL);
        }
        self.director.iter_mut().for_each(|director| director.record(record));
    }

    fn cpu_time(&self) -> Option<Span> {
        clock::cpu_time()
    }
}
