//! The shell as the frame and its driver see it: news comes in, and orders and requests go out.

use frameburn_pacer::Reason;

use super::console::Voice;
use super::machines::Machines;
use super::{Elapsed, Intent, News, Request, Shell, visit};
use crate::engine::input::Event;
use crate::engine::pacing::{Mode, Timing};
use crate::engine::play::Report;
use crate::engine::play::remote::Remote;
use crate::engine::{Frontend, Instructions, Order, Picture};
use crate::settings::{Board, Choice, Graph, Save, Score, Settings};
use crate::time::{Moment, Span};

impl Frontend for Shell {
    type News = News;

    fn hear(&mut self, news: News, now: Moment) {
        match news {
            News::Notice(notice) => self.notify(notice, now),
            News::Paste(text) => self.paste(&text),
            News::Set(choice) => _ = self.context.set(choice),
            News::Script(script) => {
                let refusal: Option<String> = self.context.take_script(script).err();
                self.context
                    .notices
                    .answer(Some(refusal.unwrap_or_else(|| format!("{} was loaded again", script.name))));
                self.advance_notices(now);
            }
            News::Link(link) => {
                // That closes any screen that has a game of its own, whose way home must come before this visit.
                self.connect();
                self.carry_out_intents();
                let session = &self.context.session;
                self.orders.push_back(Order::Visit(Box::new(Remote::new(link, &self.name, session.seed))));
            }
            News::Dropped(path) => self.open_file(path).unwrap_or_else(|refusal| self.notify(refusal, now)),
        }
    }

    fn keep_time(&mut self, until: Moment, hidden: bool) {
        self.keep_front_time(until, hidden);
    }

    fn handle(&mut self, event: Event, now: Moment) {
        Shell::handle(self, event, now);
    }

    fn run_console(&mut self, now: Moment) -> bool {
        Shell::run_console(self, now)
    }

    fn next_order(&mut self) -> Option<Order> {
        self.carry_out_intents();
        self.orders.pop_front()
    }

    fn instructions(&self) -> Instructions {
        let wanted: Instructions = self.wanted_instructions();
        // The window then only shows another computer's screen, as evenly as it can.
        let showing = Instructions { timing: Timing::default(), slow_motion: false, ..wanted };
        if self.machines.emulator().is_some() { showing } else { wanted }
    }

    fn advance(&mut self, window: &Picture<'_>) {
        let elapsed: Elapsed = self.advance_front(window.time, window.now);
        let mut machines: Machines = std::mem::take(&mut self.machines);
        machines.take_frames();
        match machines.emulator_mut() {
            Some(emulator) => {
                emulator.show(elapsed.game, &mut self.context);
                self.follow(&emulator.picture(emulator.shot(), window), Some(emulator.is_tearing()), elapsed.real);
                if let Some(failure) = emulator.computer.frame.frontend.failure.take() {
                    self.report(failure, window.now);
                }
            }
            None => self.follow(window, None, elapsed.real),
        }
        self.machines = machines;
    }

    fn loudness(&self) -> f32 {
        self.settings().loudness()
    }

    fn report(&mut self, report: Report, now: Moment) {
        let context = &mut self.context;
        match report {
            Report::Score { scene, rules, value } => self.record_score(Board::new(scene, rules), value, now),
            Report::Lap(lap) => {
                context.records.best_lap = Some(lap.clone());
                context.request(Request::Save(Save::Lap(lap)));
            }
            Report::RunningTotal(scene, Some((rules, total))) => {
                context.request(Request::KeepTotal(Board::new(scene, rules), total))
            }
            Report::RunningTotal(scene, None) => {
                context.request(Request::EndCampaign(scene, context.records.scores.clone()))
            }
            Report::Flight { replay, landed, best } => {
                // A crash would crash under every loop, and so compare nothing.
                if landed {
                    context.records.new_flight = Some(replay.clone());
                }
                if best {
                    context.records.best_flight = Some(replay.clone());
                    context.request(Request::Save(Save::Ghost(replay)));
                }
            }
            Report::Recording(replay) => context.request(Request::SaveRecording(replay)),
            Report::Disconnected(reason) => {
                context.leave_server();
                context.request(Request::Complain(reason.clone()));
                self.notify(reason, now);
            }
            Report::ScriptFailed(script, error) => {
                if context.session.settings.timing.mode == script {
                    context.session.apply(Choice::Mode(Mode::TEXTBOOK));
                }
                let failure: String = error.in_file(script.name);
                context.request(Request::Complain(failure.clone()));
                // The next save replaces it, so a failure that has been mended does not linger.
                context.notices.transcript.print(Voice::Notice, &failure);
                context.notices.answer(Some(format!("{failure} (running {} instead)", Mode::TEXTBOOK.name)));
                self.advance_notices(now);
            }
            Report::Notice(notice) => self.notify(notice, now),
        }
    }

    fn finish(&mut self) {
        self.carry_out_intents();
        let saves: Vec<Save> = self.context.records.parting_saves().collect();
        saves.into_iter().for_each(|save| self.context.request(Request::Save(save)));
    }
}

impl Shell {
    /// For whichever loop steps the game.
    pub(super) fn wanted_instructions(&self) -> Instructions {
        let Settings { timing, slow_motion, .. } = *self.settings();
        let (controls, paused, connected) = (self.controls(), self.is_paused(), self.is_connected());
        Instructions { controls, timing, paused, slow_motion, connected, input_at: None }
    }

    /// Brings all that watches the game up to the picture that is about to be shown of it.
    fn follow(&mut self, picture: &Picture<'_>, tears: Option<bool>, passed: Span) {
        let history = &picture.monitor.history;
        self.moves.drain(..).for_each(|step| self.viewport.apply(step, history));
        if std::mem::take(&mut self.saves_graph) {
            self.context.request(Request::SaveGraph(Box::new(history.clone()), picture.pacer.likely_rate().period()));
        }
        self.viewport.follow(self.is_paused(), self.settings().graph == Graph::Detailed);
        // Only a stretch of measuring is worth the line, and not the odd frame that checks on the display.
        let decision = picture.pacer.decision();
        let patience: Span = Span::from_millis(if decision.reason == Reason::Measuring { 700 } else { 500 });
        if !picture.paused && picture.now - self.decision.0 > patience {
            self.decision = (picture.now, decision);
        }
        if self.is_opening() {
            self.follow_opening(picture, passed);
        } else if !self.context.is_visiting() {
            self.card.follow(&self.context.session, picture, tears, passed);
        }
    }

    fn carry_out_intents(&mut self) {
        let (context, orders) = (&mut self.context, &mut self.orders);
        while let Some(intent) = context.next_intent() {
            match intent {
                Intent::Hitch if let Some(emulator) = self.machines.emulator_mut() => emulator.order(Order::Hitch),
                Intent::SingleStep if let Some(emulator) = self.machines.emulator_mut() => emulator.single_step(),
                Intent::Hitch => orders.push_back(Order::Hitch),
                Intent::SingleStep => orders.push_back(Order::SingleStep),
                Intent::Explore(step) => self.moves.push(step),
                Intent::SaveGraph => self.saves_graph = true,
                Intent::Host(address) => context.request(Request::Host(address)),
                Intent::Join(address) => context.request(Request::Connect(address)),
                Intent::Leave => {
                    orders.push_back(Order::GoHome);
                    context.request(Request::StopHosting);
                }
                Intent::Copy(text) => context.request(Request::Copy(text)),
                Intent::Paste => context.request(Request::Paste),
                Intent::Save(save) => context.request(Request::Save(save)),
                Intent::Visit(scene) => orders.push_back(Order::Visit(visit::source(scene, &context.session))),
                Intent::GoHome => orders.push_back(Order::GoHome),
                Intent::Sound(cue) => orders.push_back(Order::Sound(cue)),
                Intent::Quit => orders.push_back(Order::Quit),
            }
        }
    }

    /// Enters a finished game in its table, if it is good enough, and asks for the tables to be saved.
    pub fn record_score(&mut self, board: Board, value: u32, now: Moment) {
        let date = self.context.session.today();
        let Some(place) = self.context.records.scores.add(board, Score { value, date }) else { return };
        self.context.records.newest_score = Some((board, value));
        self.context.intend(Intent::Save(Save::Scores(self.context.records.scores.clone())));
        match place {
            0 => self.notify(format!("New best: {} ({board})", board.show(value)), now),
            _ => self.notify(format!("Number {} in the table: {} ({board})", place + 1, board.show(value)), now),
        }
    }
}
