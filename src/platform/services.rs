//! The threads that serve a window's frame: the stepper, the log, an I/O worker, and the screens' jobs.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use anyhow::anyhow;

use super::frame_log::FrameLog;
use super::log_thread::LogThread;
use super::output::Output;
use super::quic::{self, Hosted};
use super::threads::{self, Mailbox};
use super::{saved_graph, script_file, storage, terminal};
use crate::engine::{FrameMail, Stepper, StepperMail};
use crate::game::{News, Post, Request};
use crate::trace::FrameRecord;

pub struct Setup {
    pub data_dir: PathBuf,
    pub log: Option<FrameLog>,
    pub recording: Option<Output>,
    /// A server to join at once.
    pub connect: Option<String>,
    /// A loop to run anew each time that it is saved.
    pub script: Option<PathBuf>,
}

/// Posts mail to the frame and wakes its driver.
type Reply = Arc<dyn Fn(Post) + Send + Sync>;

pub struct Services {
    mailbox: Mailbox<Post>,
    stepper_mailbox: Mailbox<StepperMail>,
    stepper: JoinHandle<()>,
    requests: Sender<Request>,
    io_worker: JoinHandle<anyhow::Result<()>>,
    log: Option<LogThread>,
    reply: Reply,
}

impl Services {
    /// `wake` is called whenever there is new mail for the frame.
    pub fn start(setup: Setup, wake: impl Fn() + Send + Sync + 'static) -> Services {
        let (mailbox, stepper_mailbox) = (Mailbox::default(), Mailbox::default());
        let (for_frame, for_stepper) = (mailbox.clone(), stepper_mailbox.clone());
        let reply: Reply = Arc::new(move |mail: Post| {
            for_frame.post(mail);
            wake();
        });
        let (from_stepper, from_log) = (reply.clone(), reply.clone());
        let stepper = std::thread::spawn(move || {
            threads::run(&mut Stepper::default(), &for_stepper, |mail| from_stepper(FrameMail::Stepped(mail)))
        });
        let log = setup.log.map(|log| LogThread::start(log, move |complaint| from_log(News::Notice(complaint).into())));
        if let Some(path) = setup.script {
            let reply: Reply = reply.clone();
            script_file::watch(path, move |saved| {
                reply(saved.map_or_else(|error| News::Notice(error.to_string()), News::Script).into())
            });
        }
        let (requests, queue) = channel();
        let io_worker: IoWorker = IoWorker {
            data_dir: setup.data_dir,
            recording: setup.recording,
            campaign: storage::Campaign::default(),
            hosted: None,
            reply: reply.clone(),
        };
        let io_worker = std::thread::spawn(move || io_worker.serve(&queue));
        let services: Services = Services { mailbox, stepper_mailbox, stepper, requests, io_worker, log, reply };
        if let Some(address) = setup.connect {
            services.request(Request::Connect(address));
        }
        services
    }

    /// The frame's.
    pub fn mailbox(&self) -> &Mailbox<Post> {
        &self.mailbox
    }

    /// A frame that has lent the game to a stepper that panicked would wait for it for ever.
    pub fn stepper_has_ended(&self) -> bool {
        self.stepper.is_finished()
    }

    pub fn send_to_stepper(&self, mail: StepperMail) {
        self.stepper_mailbox.post(mail);
    }

    pub fn request(&self, request: Request) {
        let reply = self.reply.clone();
        match request {
            // Nothing waits for this thread, since a pipe or a lost server may block it for ever.
            Request::Run(job) => drop(std::thread::spawn(move || {
                job();
                reply(FrameMail::Redraw);
            })),
            // The I/O worker stops only when this sender is dropped, or by a panic, which `finish` reports.
            request => drop(self.requests.send(request)),
        }
    }

    pub fn log(&mut self, record: &FrameRecord, machine: &'static str) {
        if let Some(log) = &mut self.log {
            log.add(record, machine);
        }
    }

    /// Waits until every file is complete.
    pub fn finish(self) -> anyhow::Result<()> {
        self.stepper_mailbox.post(StepperMail::Quit);
        drop(self.requests);
        let logged: anyhow::Result<()> = self.log.map_or(Ok(()), LogThread::finish);
        let saved: anyhow::Result<()> =
            self.io_worker.join().unwrap_or_else(|_| Err(anyhow!("the saving thread crashed")));
        terminal::all_of([saved, logged, self.stepper.join().map_err(|_| anyhow!("the stepping thread crashed"))])
    }
}

/// One thread takes the requests in order, so that a later save cannot be overtaken by an earlier one.
struct IoWorker {
    data_dir: PathBuf,
    recording: Option<Output>,
    campaign: storage::Campaign,
    hosted: Option<Hosted>,
    reply: Reply,
}

impl IoWorker {
    /// Only a lost recording fails the run, since that file was asked for by name.
    fn serve(mut self, queue: &Receiver<Request>) -> anyhow::Result<()> {
        let mut outcome: anyhow::Result<()> = Ok(());
        let mut connected: bool = false;
        for request in queue {
            let is_recording: bool = matches!(request, Request::SaveRecording(_));
            connected |= matches!(request, Request::Connect(_) | Request::Host(_));
            let Err(error) = self.carry_out(request) else { continue };
            (self.reply)(News::Notice(format!("{error:#}")).into());
            if is_recording {
                outcome = Err(error);
            } else {
                terminal::complain(error);
            }
        }
        if connected {
            quic::Connector::linger();
        }
        outcome
    }

    fn carry_out(&mut self, request: Request) -> anyhow::Result<()> {
        match request {
            Request::Save(save) => storage::save(&self.data_dir, save)?,
            Request::KeepTotal(board, total) => self.campaign.keep(&self.data_dir, board, total)?,
            Request::EndCampaign(scene, scores) => self.campaign.end(&self.data_dir, scene, &scores)?,
            Request::SaveRecording(replay) => {
                self.recording.as_ref().map_or(Ok(()), |file| file.write(&replay.to_bytes()))?;
            }
            Request::SaveGraph(history, refresh) => {
                (self.reply)(News::Notice(saved_graph::save(&self.data_dir, &history, refresh)?).into());
            }
            Request::Connect(address) => (self.reply)(News::Link(quic::connect(&address, &self.data_dir)).into()),
            Request::Host(address) => {
                // The old server may be holding the same port.
                self.hosted = None;
                let address: String = self.hosted.insert(quic::host(&address, &self.data_dir)?).address().to_string();
                self.carry_out(Request::Connect(address))?;
            }
            Request::StopHosting => self.hosted = None,
            Request::Complain(message) => terminal::complain(message),
            Request::Copy(_) | Request::Paste | Request::Run(_) => unreachable!("none may wait behind a save"),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_job_runs_apart_from_its_caller_and_gives_way_to_the_next() {
        let (wake, woken) = channel();
        let setup = Setup { data_dir: PathBuf::new(), log: None, recording: None, connect: None, script: None };
        let services = Services::start(setup, move || wake.send(()).unwrap());
        let mut context = crate::game::Shell::fresh().context;
        // The first job never ends by itself.
        let first = context.spawn(|tell| {
            std::iter::repeat_with(|| tell(1)).take_while(|wanted| *wanted).for_each(|_| std::thread::yield_now())
        });
        let second = context.spawn(|tell| _ = tell(2));
        std::iter::from_fn(|| context.next_request()).for_each(|request| services.request(request));
        woken.recv_timeout(Duration::from_secs(30)).unwrap();
        assert_eq!(second.poll(), Some(2));
        drop(first);
        woken.recv_timeout(Duration::from_secs(30)).unwrap();
        services.finish().unwrap();
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_recording_and_a_log_that_both_fail_are_both_named() {
        let folder = tempfile::tempdir().unwrap();
        let (pipe, replay) = (folder.path().join("log.csv"), folder.path().join("run.replay"));
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        std::os::unix::fs::symlink("/dev/full", &replay).unwrap();
        let [log, recording] = [pipe.clone(), replay].map(|path| Some(Output::kept(path)));
        let reader = std::thread::spawn(move || std::fs::File::open(pipe).unwrap());
        let log = log.map(|log| FrameLog::create(log).unwrap());
        let setup = Setup { data_dir: folder.path().into(), log, recording, connect: None, script: None };
        let mut services = Services::start(setup, || {});
        // The pipe fills, and then the queue behind it.
        (0..20_000).for_each(|_| services.log(&FrameRecord::default(), "real"));
        let drain = std::thread::spawn(move || std::io::copy(&mut reader.join().unwrap(), &mut std::io::sink()));
        let flight = crate::world::replay::Replay::autopilot_flight(1, crate::time::Rate::hertz(60).period());
        services.request(Request::SaveRecording(Arc::new(flight)));
        let said = services.finish().unwrap_err().to_string();
        assert!(said.contains("run.replay") && said.contains("No space left") && said.contains("log lacks"), "{said}");
        drain.join().unwrap().unwrap();
    }
}
