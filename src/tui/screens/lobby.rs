//! Before a game with a friend: the invitation to send, or the one to type.

use std::{net::IpAddr, time::Instant};

use ratatui::{layout::Rect, text::Line};

use crate::{
    keys::Action,
    net::Invitation,
    session::{Event, GameSession, GameStart, LinkState, wording},
    store::Saved,
    tasks::Task,
    text::{capitalised, printable},
    tui::{
        canvas::{Canvas, below, middle, wrap},
        command::{CommandLabel, Commands},
        context::Context,
        input::{Input, Typing},
        navigation::{Destination, Transition},
        screen::Screen,
        styles::Palette,
        widgets::page::{PanelText, title_bar},
    },
};

const LONGEST_TYPED: usize = 320;

const HOW_TO_JOIN: &str = "They run it, or paste it under Friends.";

#[derive(Default)]
pub struct LobbyScreen {
    /// The invitation that is being typed, unless this side hosts or was given one.
    typed: Option<String>,
    /// The invitation that is being taken up, and the search for an earlier part of its game.
    joining: Option<(Invitation, Task<Option<Saved>>)>,
    session: Option<GameSession>,
    trouble: Option<String>,
    has_copied: bool,
    /// Whether a failure ends the program, which was started for just this game.
    exits_on_failure: bool,
}

impl LobbyScreen {
    pub fn asking() -> LobbyScreen {
        LobbyScreen { typed: Some(String::new()), ..LobbyScreen::default() }
    }

    pub fn waiting(session: GameSession, exits_on_failure: bool) -> LobbyScreen {
        LobbyScreen { session: Some(session), exits_on_failure, ..LobbyScreen::default() }
    }

    fn is_typing(&self) -> bool {
        self.typed.is_some() && self.session.is_none() && self.joining.is_none()
    }

    fn commands(&self) -> Commands<LobbyScreen> {
        let is_inviting = self.directions().is_some();
        let copy = |lobby: &mut LobbyScreen, context: &mut Context| {
            context.to_copy = lobby.directions().map(|(command, _)| command);
            lobby.has_copied = true;
        };
        let mut table = Commands::<LobbyScreen>::new();
        table
            .add(Action::Place, "join", |lobby, context| lobby.join(context))
            .when(self.is_typing());
        table.add(Action::Place, "copy invitation", copy).when(is_inviting);
        table.add(Action::Copy, "copy invitation", copy).when(is_inviting).unlisted();
        table
            .add(Action::Back, "back", |_, _| Transition::Close)
            .asks(is_inviting.then_some("Stop waiting? This invitation will no longer work."));
        table
    }

    fn join(&mut self, context: &Context) {
        match self.typed.as_deref().unwrap_or_default().parse::<Invitation>() {
            Ok(invitation) => {
                let code = invitation.code;
                let task =
                    context.services.read(move |store| GameStart::joined_before(store, code));
                self.joining = Some((invitation, task));
                self.trouble = None;
            }
            Err(why) => self.trouble = Some(capitalised(&why) + "."),
        }
    }

    /// The command for the friend to run, and where this host listens, once it does.
    fn directions(&self) -> Option<(String, String)> {
        let link = self.session.as_ref()?.link()?;
        let host = link.invitation()?.address.host.parse::<IpAddr>();
        let reach = match host {
            Ok(address) if address.is_loopback() => {
                "Only this machine can reach that, or a tunnel."
            }
            _ => "Their machine must be able to reach this one.",
        };
        Some((wording::join_command(link)?, format!("{} {reach}", wording::listening_on(link))))
    }

    fn message(&self, palette: &Palette) -> PanelText {
        let mut message = match (self.directions(), &self.typed) {
            (Some((command, listening)), _) => vec![
                (format!("{}. {HOW_TO_JOIN}", wording::SEND_INVITATION), palette.text),
                (command, palette.accent),
                if self.has_copied {
                    (wording::COPIED.to_owned(), palette.win)
                } else {
                    (format!("{}…", wording::AWAITING_GUEST), palette.text)
                },
                (listening, palette.faint),
            ],
            (None, Some(typed)) if self.is_typing() => vec![
                ("Paste or type the invitation that your friend sent.".to_owned(), palette.text),
                (format!("{}_", printable(typed)), palette.accent),
                ("It looks like 192.168.1.5:7373/7K3M-9XQ2-4TDA-H8WE.".to_owned(), palette.faint),
            ],
            _ if self.trouble.is_some() => Vec::new(),
            _ => vec![("Connecting…".to_owned(), palette.text)],
        };
        if let Some(trouble) = &self.trouble {
            message.push((trouble.clone(), palette.loss));
        }
        message
    }
}

impl Screen for LobbyScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        if let Some(command) = self.commands().find(input) {
            return command.run(self, context);
        }
        if self.is_typing()
            && let Some(typed) = &mut self.typed
        {
            input.edit(typed, LONGEST_TYPED);
        }
        Transition::Stay
    }

    fn labels(&self, _: &Context) -> Vec<CommandLabel> {
        self.commands().labels()
    }

    fn poll(&mut self, context: &mut Context) -> Transition {
        if let Some((invitation, task)) = &self.joining
            && let Some(saved) = task.take()
        {
            let name = context.form.names.own.clone();
            self.session =
                Some(context.game_session(GameStart::join(invitation.clone(), name, saved)));
            self.joining = None;
        }
        let Some(mut session) = self.session.take() else { return Transition::Stay };
        while let Some(event) = session.poll(context.now) {
            match event {
                Event::Link(LinkState::Up) => {
                    context.rings |= context.settings.rings(true);
                    return Transition::Replace(Destination::Session(Box::new(session)));
                }
                Event::Link(LinkState::Failed(why)) if self.exits_on_failure => {
                    return Transition::Fail(why);
                }
                Event::Link(LinkState::Failed(why)) => {
                    self.trouble = Some(capitalised(&why) + ".");
                    return Transition::Stay;
                }
                Event::LinkFault(why) => self.trouble = Some(capitalised(&why) + "."),
                Event::Notice(notice) => self.trouble = Some(notice),
                _ => {}
            }
        }
        self.session = Some(session);
        Transition::Stay
    }

    fn deadline(&self, _: Instant) -> Option<Instant> {
        self.session.as_ref()?.deadline()
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, _: &Context) {
        // A guest does not know the board until the game begins.
        let board = match &self.session {
            Some(session) if self.directions().is_some() => session.referee().board().title(),
            _ => String::new(),
        };
        title_bar(canvas, area, "Play a friend", &[board]);
        let width = (area.width - 2).min(100);
        let mut lines = Vec::new();
        for (paragraph, style) in self.message(&canvas.palette) {
            if !lines.is_empty() && area.height >= 16 {
                lines.push(Line::default());
            }
            lines.extend(wrap(&paragraph, width).into_iter().map(|line| Line::styled(line, style)));
        }
        let block = middle(below(area, 1), width, 11.max(lines.len() as u16));
        for (row, line) in (0..).zip(lines) {
            canvas.line(block, row, line.centered());
        }
    }

    fn guide(&self) -> String {
        "The game goes straight from one machine to the other, encrypted by the code. Across the \
         internet, use an SSH tunnel or a private network."
            .to_owned()
    }

    fn typing(&self) -> Typing {
        if self.is_typing() { Typing::Text } else { Typing::No }
    }

    fn is_game(&self) -> bool {
        true
    }

    fn runs_when_covered(&self) -> bool {
        true
    }

    fn takes_mouse(&self) -> bool {
        false
    }
}
