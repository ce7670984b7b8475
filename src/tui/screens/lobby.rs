//! Before a game with a friend: the invitation to send, or the one to type.

use std::time::Instant;

use ratatui::{layout::Rect, text::Line};

use super::{Input, Play, Screen, Step, Typing};
use crate::{
    keys::Action,
    net::Invitation,
    session::{Event, GameStart, LinkState, Referee},
    store::Saved,
    tasks::Task,
    text::{capitalised, erase_last, printable},
    tui::{
        canvas::{Canvas, middle, wrap},
        context::Context,
        widgets::{footer::Offer, page::title_bar},
    },
};

const LONGEST_TYPED: usize = 320;

#[derive(Default)]
pub struct Lobby {
    /// The invitation so far, unless this side hosts or was given one.
    typed: Option<String>,
    /// Looks for an earlier part of the game that is being joined.
    looking: Option<(Invitation, Task<Option<Saved>>)>,
    referee: Option<Referee>,
    trouble: Option<String>,
    /// Whether a failure ends the program, since a command asked for just this.
    is_errand: bool,
}

impl Lobby {
    pub fn asking() -> Lobby {
        Lobby { typed: Some(String::new()), ..Lobby::default() }
    }

    pub fn waiting(referee: Referee, is_errand: bool) -> Lobby {
        Lobby { referee: Some(referee), is_errand, ..Lobby::default() }
    }

    fn is_typing(&self) -> bool {
        self.typed.is_some() && self.referee.is_none() && self.looking.is_none()
    }
}

impl Screen for Lobby {
    fn handle(&mut self, input: Input, context: &mut Context) -> Step {
        let is_typing = self.is_typing();
        match (input, self.typed.as_mut().filter(|_| is_typing)) {
            (Input::Action(Action::Back), _) => return Step::Close,
            (Input::Typed(c), Some(typed)) => {
                typed.extend((typed.len() < LONGEST_TYPED).then_some(c))
            }
            (Input::Erase, Some(typed)) => _ = erase_last(typed),
            (Input::Action(Action::Place), Some(typed)) => match typed.parse::<Invitation>() {
                Ok(invitation) => {
                    let code = invitation.code;
                    let task = context.read(move |games| GameStart::joined_before(games, code));
                    (self.looking, self.trouble) = (Some((invitation, task)), None);
                }
                Err(why) => self.trouble = Some(capitalised(&why) + "."),
            },
            _ => {}
        }
        Step::Stay
    }

    fn collect(&mut self, context: &mut Context) -> Step {
        if let Some((invitation, saved)) =
            self.looking.as_ref().and_then(|(it, task)| Some((it.clone(), task.take()?)))
        {
            let kickoff = GameStart::join(invitation, context.remembered.names.own.clone(), saved);
            (self.referee, self.looking) = (Some(context.referee(kickoff)), None);
        }
        while let Some(event) = self.referee.as_mut().and_then(|referee| referee.poll(context.now))
        {
            match (event, self.referee.take()) {
                (Event::Link(LinkState::Up), Some(referee)) => {
                    context.rings |= context.settings.friends.bell;
                    return Step::Switch(Box::new(Play::new(referee, context)));
                }
                (Event::Link(LinkState::Failed(why)), _) if self.is_errand => {
                    return Step::Fail(why);
                }
                (Event::Link(LinkState::Failed(why)), _) => {
                    self.trouble = Some(capitalised(&why) + ".")
                }
                (event, referee) => {
                    self.referee = referee;
                    if let Event::Notice(notice) = event {
                        self.trouble = Some(notice);
                    }
                }
            }
        }
        Step::Stay
    }

    fn deadline(&self, _: Instant) -> Option<Instant> {
        self.referee.as_ref()?.deadline()
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, _: &Context) {
        let palette = canvas.palette;
        let directions = self.referee.as_ref().and_then(|referee| referee.link()?.directions());
        let board =
            self.referee.as_ref().filter(|_| directions.is_some()).map(|it| it.board().title());
        title_bar(canvas, area, "Play a friend", &board.unwrap_or_default());
        let mut paragraphs = match (directions, &self.typed) {
            (Some([line, addresses]), _) => vec![
                ("Send your friend this line. They run it, or paste it under Join on their menu.".to_owned(), palette.text),
                (line, palette.accent),
                ("Waiting for them to join…".to_owned(), palette.text),
                (format!("{addresses} Their machine must be able to reach this one."), palette.faint),
            ],
            (None, Some(typed)) if self.is_typing() => vec![
                ("Paste or type the invitation that your friend sent.".to_owned(), palette.text),
                (format!("{}_", printable(typed)), palette.accent),
                ("It looks like 192.168.1.5:7373/7K3M-9XQ2-4TDA-H8WE.".to_owned(), palette.faint),
            ],
            _ if self.trouble.is_some() => Vec::new(),
            _ => vec![("Connecting…".to_owned(), palette.text)],
        };
        paragraphs.extend(self.trouble.clone().map(|trouble| (trouble, palette.loss)));
        let width = (area.width - 2).min(100);
        let styled = |(text, style): &(String, _)| {
            Vec::from_iter(wrap(text, width).into_iter().map(|it| Line::styled(it, *style)))
        };
        let gap = Vec::from_iter((area.height >= 16).then(Line::default));
        let lines = Vec::from_iter(paragraphs.iter().map(styled)).join(&gap[..]);
        let block = middle(
            Rect { y: area.y + 1, height: area.height - 1, ..area },
            width,
            11.max(lines.len() as u16),
        );
        for (row, line) in (0..).zip(lines) {
            canvas.line(block, row, line.centered());
        }
    }

    fn offers(&self) -> Vec<Offer> {
        match self.is_typing() {
            true => vec![Offer::new(Action::Place, "join"), Offer::new(Action::Back, "menu")],
            false => Offer::those([(true, Offer::new(Action::Back, "menu"))]),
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

    fn takes_mouse(&self) -> bool {
        false
    }
}
