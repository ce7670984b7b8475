//! What the app holds, and what the event loop asks of it.

use std::{ops::ControlFlow, time::Instant};

use crate::{
    keys::Action,
    session::Services,
    tui::{
        alert::Alerts,
        canvas::FrameLayout,
        column_letter::ColumnLetter,
        command::{CommandLabel, Listing, label_of},
        context::Context,
        events::TerminalEvent,
        input::{Input, Typing},
        launch::{Launch, Start},
        overlay::{Overlay, Question},
        pointer::Pointer,
        screens,
        stack::{Exit, ScreenStack},
        styles::ColourDepth,
    },
};

pub struct App {
    pub(super) context: Context,
    pub(super) stack: ScreenStack,
    pub(super) overlay: Option<Overlay>,
    /// The layout of the last frame, or `None` while the window is too small to show a screen.
    pub(super) layout: Option<FrameLayout>,
    /// The last key, if it may have begun a move.
    pub(super) letter: Option<ColumnLetter>,
    /// Whether the last key was a letter that no Latin keyboard has.
    pub(super) is_non_latin_key: bool,
    pub(super) alerts: Alerts,
    pointer: Pointer,
}

impl App {
    pub fn new(launch: Launch, services: Services, depth: ColourDepth, now: Instant) -> App {
        let alerts = Alerts::new(services.store.disk.listen(&services.workers));
        let mut context = Context::new(&launch, services, depth, now);
        let asks_to_review = matches!(launch.start, Start::RatedGameReview(_));
        let first = screens::first(launch.start, &mut context);
        let mut app = App {
            stack: ScreenStack::new(first, &mut context),
            context,
            overlay: None,
            layout: None,
            letter: None,
            is_non_latin_key: false,
            alerts,
            pointer: Pointer::default(),
        };
        if asks_to_review {
            app.dispatch(Input::Action(Action::Review));
        }
        app.poll();
        app
    }

    pub fn handle(&mut self, event: TerminalEvent, now: Instant) -> ControlFlow<()> {
        self.context.now = now;
        match event {
            TerminalEvent::Quit => return ControlFlow::Break(()),
            TerminalEvent::Key(key, typed) => self.press(key, typed),
            TerminalEvent::Paste(text) => self.paste(&text),
            TerminalEvent::Click(at) => {
                self.letter = None;
                let inputs = self.layout.as_ref().map(|layout| self.pointer.click(at, layout));
                self.take(inputs.unwrap_or_default());
            }
            TerminalEvent::Drag(to) => {
                let input = self.pointer.drag(to);
                self.take(input);
            }
            _ => {}
        }
        // A game that the player has quit stays as they last saw it.
        if self.stack.exit.is_none() {
            self.release_letter_if_due();
            self.poll();
        }
        match self.stack.exit {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    }

    /// When the screen changes by itself.
    pub fn deadline(&self) -> Option<Instant> {
        let letter = self.letter.and_then(ColumnLetter::due);
        self.stack.deadline(self.context.now).into_iter().chain(letter).min()
    }

    /// How a screen has ended the program, if one has.
    pub fn exit(&self) -> Option<&Exit> {
        self.stack.exit.as_ref()
    }

    pub fn takes_mouse(&self) -> bool {
        self.context.settings.display.mouse && self.stack.top().takes_mouse()
    }

    /// Whether the bell is due. Asking clears the answer, so that it rings once.
    pub fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.context.rings)
    }

    /// The text that is to go on the clipboard. Asking clears the answer.
    pub fn take_copy(&mut self) -> Option<String> {
        self.context.to_copy.take()
    }

    /// Stops the clock, before the program is suspended or ends. The next event starts it again.
    pub fn pause(&mut self, now: Instant) {
        self.context.now = now;
        self.stack.pause(&mut self.context);
    }

    /// The commands of the top screen, and then the app's own.
    pub fn labels(&self) -> Vec<CommandLabel> {
        let top = self.stack.top();
        let mut labels = top.labels(&self.context);
        if self.layout.as_ref().is_some_and(|layout| layout.text_scroll.last_first > 0) {
            let scroll = CommandLabel::new(&[Action::PageUp, Action::PageDown], "scroll");
            CommandLabel { listing: Listing::Help, ..scroll }.append_to(&mut labels);
        }
        // Where text is typed, the keys of these three type themselves.
        if !matches!(top.typing(), Typing::Text | Typing::Key) {
            let question = label_of(&labels, Action::Quit).and_then(|own| own.question.clone());
            let quit = CommandLabel { question, ..CommandLabel::new(&[Action::Quit], "quit") };
            labels.retain(|label| label.actions != quit.actions);
            labels.push(CommandLabel::new(&[Action::Prompt], "commands"));
            labels.push(quit);
            labels.push(CommandLabel::new(&[Action::Help], "help"));
        }
        labels
    }

    /// Nothing is typed into a screen that cannot be seen, so the quit key works there.
    pub fn typing(&self) -> Typing {
        match &self.overlay {
            _ if self.layout.is_none() => Typing::No,
            Some(Overlay::Palette(_)) => Typing::Text,
            Some(Overlay::Help(_) | Overlay::Question(_)) => Typing::No,
            None => self.stack.top().typing(),
        }
    }

    pub(super) fn poll(&mut self) {
        self.context.poll();
        self.stack.poll(&mut self.context);
        self.alerts.poll(self.context.now);
        if let Some((text, transition)) = self.stack.held.take() {
            self.overlay = Some(Overlay::Question(Question::before_leaving(text, transition)));
        }
        if let Some(Overlay::Question(question)) = &self.overlay
            && !question.still_stands(&self.labels())
        {
            self.overlay = None;
        }
    }
}

/// What the tests look at.
#[cfg(test)]
impl App {
    pub fn screens(&self) -> &[Box<dyn crate::tui::screen::Screen>] {
        self.stack.all()
    }

    pub fn top(&self) -> &dyn crate::tui::screen::Screen {
        self.stack.top()
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    pub fn context_mut(&mut self) -> &mut Context {
        &mut self.context
    }

    pub fn targets(&self) -> &[(ratatui::layout::Rect, crate::tui::canvas::Target)] {
        self.layout.as_ref().map_or(&[], FrameLayout::targets)
    }

    /// The commands in the footer and the help, which are an overlay's while one is open.
    pub fn offers(&self) -> Vec<CommandLabel> {
        self.overlay.as_ref().map_or_else(|| self.labels(), Overlay::labels)
    }

    /// The name of the overlay, or else of the screen, that takes the next input.
    pub fn receiver(&self) -> &'static str {
        match self.overlay {
            Some(Overlay::Help(_)) => "Help",
            Some(Overlay::Palette(_)) => "CommandPalette",
            Some(Overlay::Question(_)) => "Question",
            None => self.top().name(),
        }
    }

    /// The action that `key` would be taken for now, at once or after a wait.
    pub fn action_of(&self, key: crate::keys::Key) -> Option<Action> {
        match self.read_key(key, key.character()) {
            Some(Input::Action(action)) => Some(action),
            _ => None,
        }
    }
}
