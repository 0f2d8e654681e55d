//! winit's event loop as a driver: it does the waiting that the frame asks for.
//!
//! winit delivers no input while a callback runs, so each wait ends with a return to the event loop. The frame then
//! starts with every key that was pressed during the wait.

use std::panic::AssertUnwindSafe;

use anyhow::anyhow;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{Ime, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use super::clipboard::Clipboard;
use super::director::{Director, Equipment, Observation};
use super::geometry::{Geometry, Opening};
use super::host::DesktopHost;
use super::manners::Manners;
use super::screen::WindowScreen;
use super::watchdog::Watchdog;
use super::{disconnection, keys, mouse};
use crate::engine::input::{Event, Key};
use crate::engine::play::Source;
use crate::engine::{Frame, FrameMail, Granted, Order};
use crate::game::{News, Post, Request, Shell};
use crate::platform::services::{Services, Setup};
use crate::platform::{clock, console, interruption, terminal};
use crate::settings::{Choice, Save};
use crate::time::{Inbox, Moment, Span, Wait};
use crate::trace::Summary;

/// Gamepads must be polled, and a failed acquire tried again, so no wait is longer than this.
const LONGEST_WAIT: Span = Span::from_millis(25);
/// Asking for an image, getting it, a wait of the mode's own, and the frame.
const TURNS_A_FRAME: usize = 4;
const NO_LOAD: &str = "No GPU load is added, since this driver has no timestamps to size it by";

/// Takes the summary, and whether all else was saved.
pub type Conclude = Box<dyn FnOnce(Summary, anyhow::Result<()>) -> anyhow::Result<()>>;

/// What the frame starts with.
pub struct Startup {
    pub shell: Shell,
    pub source: Box<dyn Source>,
    pub seed: u64,
}

struct App {
    /// Until the window opens.
    unopened: Option<(Startup, Services)>,
    director: Option<Box<dyn Director>>,
    opening: Opening,
    running: Option<Running>,
    duration: Option<Span>,
    watchdog: Watchdog,
    conclude: Option<Conclude>,
    outcome: anyhow::Result<()>,
}

struct Running {
    frame: Frame<Shell>,
    host: DesktopHost,
    geometry: Geometry,
    manners: Manners,
    #[cfg(feature = "gamepad")]
    gamepads: super::gamepad::Gamepads,
    inbox: Inbox<Post>,
    wait: Wait,
    quit_at: Option<Moment>,
    quitting: bool,
    /// What the frame was last told.
    visible: bool,
    granted: Option<Granted>,
    lacks_load: bool,
}

/// Plays in a window until it is closed or `duration` has passed.
pub fn run(
    launch: Startup,
    setup: Setup,
    opening: Opening,
    duration: Option<Span>,
    conclude: Conclude,
) -> anyhow::Result<()> {
    open(launch, setup, opening, duration, conclude, None)
}

/// Opens a window that `director` plays.
pub fn direct(launch: Startup, setup: Setup, opening: Opening, director: Box<dyn Director>) -> anyhow::Result<()> {
    open(launch, setup, opening, None, Box::new(|_, saved| saved), Some(director))
}

fn open(
    launch: Startup,
    setup: Setup,
    opening: Opening,
    duration: Option<Span>,
    conclude: Conclude,
    director: Option<Box<dyn Director>>,
) -> anyhow::Result<()> {
    let event_loop: EventLoop<()> = EventLoop::new().map_err(|_| {
        anyhow!(
            "there is no display to open a window on. Run this in a Wayland or X11 session (it needs WAYLAND_DISPLAY \
             or DISPLAY), or run `frameburn lab`, which needs none"
        )
    })?;
    disconnection::outlive(&event_loop);
    let wake = |proxy: EventLoopProxy<()>| {
        // Sending fails only once the loop has ended, when there is nobody left to wake.
        move || _ = proxy.send_event(())
    };
    let services = Services::start(setup, wake(event_loop.create_proxy()));
    interruption::watch(|| {});
    let mut app = App {
        unopened: Some((launch, services)),
        director,
        opening,
        running: None,
        duration,
        watchdog: Watchdog::start(wake(event_loop.create_proxy())),
        conclude: Some(conclude),
        outcome: Ok(()),
    };
    // winit panics if the X server goes while it is being asked something.
    let ended = match std::panic::catch_unwind(AssertUnwindSafe(|| event_loop.run_app(&mut app))) {
        _ if disconnection::has_happened() => Err(anyhow!("the connection to the display was lost")),
        Ok(ended) => ended.map_err(|error| anyhow!("the connection to the display was lost: {error}")),
        Err(_) => Err(anyhow!("the window crashed")),
    };
    app.finish(Window::Gone);
    terminal::all_of([ended, app.outcome])
}

/// Whether the window can still be asked anything. Drivers crash on one that is gone, even in letting go of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Window {
    There,
    Gone,
}

impl App {
    fn finish(&mut self, window: Window) {
        let (Some(running), Some(conclude)) = (self.running.take(), self.conclude.take()) else { return };
        let (summary, saved) = running.finish(window);
        self.outcome = conclude(summary, saved);
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((launch, services)) = self.unopened.take() else { return };
        let opened = Geometry::open(event_loop, self.opening, clock::now())
            .and_then(|geometry| Ok((WindowScreen::open(event_loop, geometry.window.clone())?, geometry)));
        match opened {
            Ok((screen, geometry)) => {
                // A director has its results to print.
                if self.director.is_none() {
                    console::leave_if_unshared();
                }
                let running = self.running.insert(Running::new(launch, screen, geometry, services, self.duration));
                running.host.director = self.director.take();
            }
            Err(error) => {
                self.outcome = terminal::all_of([Err(error), services.finish()]);
                event_loop.exit();
            }
        }
    }

    /// While Windows runs a loop of its own, for a drag or a menu, this is called and `about_to_wait` is not.
    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        if let Some(running) = &mut self.running
            && self.watchdog.is_starved()
        {
            _ = (0..TURNS_A_FRAME).find_map(|_| running.turn());
            self.watchdog.answer();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event == WindowEvent::Destroyed {
            self.finish(Window::Gone);
            event_loop.exit();
        } else if let Some(running) = &mut self.running {
            running.hear(event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if disconnection::has_happened() {
            self.finish(Window::Gone);
            event_loop.exit();
        }
        let Some(running) = &mut self.running else { return };
        let until = running.turn();
        self.watchdog.feed();
        match until {
            _ if running.wait == Wait::Done => event_loop.exit(),
            None => event_loop.set_control_flow(ControlFlow::Poll),
            Some(until) => event_loop.set_control_flow(ControlFlow::WaitUntil(clock::instant(until))),
        }
    }

    /// All is saved here, because after Cmd+Q on macOS the process ends without returning from the event loop.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.finish(Window::There);
        if cfg!(target_os = "macos")
            && let Err(error) = &self.outcome
        {
            terminal::complain(error);
            std::process::exit(1);
        }
    }
}

impl Running {
    fn new(
        launch: Startup,
        screen: WindowScreen,
        geometry: Geometry,
        services: Services,
        duration: Option<Span>,
    ) -> Running {
        Running {
            host: DesktopHost {
                screen,
                services,
                clipboard: Clipboard::default(),
                director: None,
                last_simulated: None,
                #[cfg(feature = "sound")]
                speakers: super::speakers::Speakers::new(),
            },
            manners: Manners::new(&geometry.window),
            geometry,
            #[cfg(feature = "gamepad")]
            gamepads: super::gamepad::Gamepads::new(),
            frame: Frame::new(launch.shell, launch.source, launch.seed, clock::now()),
            inbox: Inbox::default(),
            wait: Wait::Ready,
            quit_at: duration.map(|duration| clock::now() + duration),
            quitting: false,
            visible: true,
            granted: None,
            lacks_load: false,
        }
    }

    /// The surface goes here, since it must go before the connection to the display does.
    fn finish(mut self, window: Window) -> (Summary, anyhow::Result<()>) {
        let equipment: Equipment = self.host.screen.equipment();
        let (adapter, backend) = (equipment.adapter.clone(), equipment.backend.map(str::to_owned));
        let real = || Summary { adapter, backend, ..self.frame.summary(clock::now(), clock::cpu_time()) };
        let summary: Summary = self.frame.frontend.simulated_summary().unwrap_or_else(real);
        let drawn = self.host.screen.recovery.failure.take().map_or(Ok(()), Err);
        // If the display went away first, the frame has still to save the scores and the recording.
        self.quit();
        while self.wait != Wait::Done && !self.host.services.stepper_has_ended() {
            self.host.services.mailbox().collect(&mut self.inbox);
            self.poll();
        }
        if window == Window::There
            && let Some(placement) = self.geometry.last_news()
        {
            self.host.services.request(Request::Save(Save::Placement(placement)));
        }
        let parts = (self.host.screen, self.manners, self.geometry);
        if window == Window::There {
            drop(parts)
        } else {
            std::mem::forget(parts)
        }
        let directed = self.host.director.map_or(Ok(()), |mut director| director.conclude(equipment));
        (summary, terminal::all_of([drawn, self.host.services.finish(), directed]))
    }

    fn hear(&mut self, event: WindowEvent) {
        let mut input: Option<Event> = None;
        match event {
            WindowEvent::CloseRequested => self.quit(),
            WindowEvent::Resized(size) => {
                self.geometry.resized(size, clock::now());
                self.resize(size);
            }
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.host.screen.monitor.may_have_changed()
            }
            WindowEvent::DroppedFile(path) if self.host.director.is_none() => {
                self.inbox.push(News::Dropped(path).into())
            }
            WindowEvent::Occluded(occluded) => self.host.screen.visibility.occluded = occluded,
            WindowEvent::RedrawRequested => self.host.screen.answered(clock::now),
            WindowEvent::Focused(focused) => input = Some(Event::Focus(focused)),
            // On gaining focus, some platforms make up presses for keys that were meant for another window.
            WindowEvent::KeyboardInput { event, is_synthetic, .. } if !(is_synthetic && event.state.is_pressed()) => {
                keys::translate(&event).for_each(|input| self.post(input));
            }
            WindowEvent::ModifiersChanged(modifiers) => input = Some(keys::modifiers(modifiers.state())),
            WindowEvent::Ime(Ime::Commit(text)) => text.chars().for_each(|typed| self.post(Event::typed(typed))),
            other => input = mouse::translate(&other),
        }
        if let Some(input) = input {
            self.post(input);
        }
    }

    fn post(&mut self, input: Event) {
        match input {
            _ if self.host.director.is_none() => self.inbox.push(FrameMail::Input(input, clock::now())),
            Event::Key(stroke) if stroke.key == Key::Escape => self.quit(),
            _ => {}
        }
    }

    fn resize(&mut self, pixels: PhysicalSize<u32>) {
        self.host.screen.resize(pixels);
        self.inbox.push(FrameMail::Redraw);
    }

    fn quit(&mut self) {
        if !std::mem::replace(&mut self.quitting, true) {
            self.inbox.push(FrameMail::Order(Order::Quit));
        }
    }

    /// Does one wait or one poll. Returns how long the event loop may sleep, or `None` if it must come straight back.
    fn turn(&mut self) -> Option<Moment> {
        let now: Moment = clock::now();
        self.gather_mail(now);
        self.follow_the_window(now);
        let latest: Moment = now + LONGEST_WAIT;
        match self.wait {
            Wait::Done => return None,
            Wait::Image | Wait::Burn(_) if self.quitting || !self.visible => {}
            Wait::Image if !self.host.screen.acquire(now) => {
                // One failure is mended by the next try. Only a run of them is worth a pause.
                let first_failure: bool = self.host.screen.visibility.failing_since == Some(now);
                return (!first_failure).then_some(latest);
            }
            Wait::Image => return self.wait_is_over(),
            Wait::Burn(count) => {
                clock::count_to(count);
                return self.wait_is_over();
            }
            Wait::Sleep(until) if now < until && self.inbox.is_empty() => {
                self.host.screen.use_the_wait();
                return Some(until.min(latest));
            }
            Wait::Mail if self.inbox.is_empty() => return Some(latest),
            Wait::Ready | Wait::Sleep(_) | Wait::Mail => {}
        }
        self.poll();
        self.host.screen.follow(self.frame.swap_chain());
        self.geometry.set_fullscreen(self.frame.frontend.settings().fullscreen, clock::now());
        self.manners.follow(&self.frame.frontend, self.visible, now);
        None
    }

    fn poll(&mut self) {
        self.wait = self.frame.poll(&mut self.inbox, &mut self.host);
        while let Some(request) = self.frame.frontend.context.next_request() {
            self.host.request(request);
        }
    }

    fn follow_the_window(&mut self, now: Moment) {
        let news = self.geometry.news(now);
        if let Some(fullscreen) = news.fullscreen {
            self.inbox.push(News::Set(Choice::Fullscreen(fullscreen)).into());
        }
        if let Some(pixels) = news.pixels {
            self.resize(pixels);
        }
        if let Some(placement) = news.to_save {
            self.host.services.request(Request::Save(Save::Placement(placement)));
        }
    }

    fn wait_is_over(&mut self) -> Option<Moment> {
        self.wait = Wait::Ready;
        None
    }

    fn take_direction(&mut self, now: Moment) {
        let Some(director) = &mut self.host.director else { return };
        let probe = || Observation {
            circumstances: self.frame.circumstances(None),
            cpu_time: clock::cpu_time(),
            reported_rate: self.granted.and_then(|granted| granted.reported_rate),
        };
        while !self.quitting
            && let Some(mail) = director.direct(now, &probe)
        {
            self.quitting = matches!(mail, FrameMail::Order(Order::Quit));
            self.inbox.push(mail);
        }
    }

    fn gather_mail(&mut self, now: Moment) {
        self.host.services.mailbox().collect(&mut self.inbox);
        #[cfg(feature = "gamepad")]
        if self.host.director.is_none() {
            self.gamepads.poll(|(event, at)| self.inbox.push(FrameMail::Input(event, at)));
        }
        self.take_direction(now);
        if self.host.services.stepper_has_ended() {
            self.wait = Wait::Done;
        }
        if interruption::interrupted()
            || self.host.screen.recovery.failure.is_some()
            || self.quit_at.is_some_and(|quit_at| now >= quit_at)
        {
            self.quit();
        }
        let screen: &mut WindowScreen = &mut self.host.screen;
        // A hidden frame asks for no images, so only the driver can find out that they are to be had again.
        if screen.visibility.failing_since.is_some() && !self.visible {
            screen.acquire(now);
        }
        if std::mem::replace(&mut self.visible, screen.is_visible(now)) != self.visible {
            self.inbox.push(FrameMail::Visible(self.visible));
        }
        if !std::mem::replace(&mut self.lacks_load, screen.lacks_load()) && self.lacks_load {
            terminal::complain(NO_LOAD);
            self.inbox.push(News::Notice(NO_LOAD.to_owned()).into());
        }
        if let Some(granted) = screen.granted().filter(|granted| self.granted.replace(*granted) != Some(*granted)) {
            self.inbox.push(FrameMail::Display(granted));
        }
    }
}
