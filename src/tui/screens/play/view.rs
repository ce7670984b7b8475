//! What the game's screen says.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::Play;
use crate::{
    game::{Ending, Mark, Notation, Outcome},
    keys::Action,
    session::{Event, LinkState, Proposal, Referee, clock_face},
    text::counted,
    tui::{
        canvas::Canvas,
        context::Context,
        palette::Palette,
        widgets::{
            page::{BoardPage, Message},
            panel::{MoveList, Panel, Player},
        },
    },
};

pub fn draw(play: &Play, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
    let (referee, palette) = (&play.referee, canvas.palette);
    let (game, notation) = (referee.game(), play.field.notation);
    let (mut board, mut advice) =
        play.field.view(game, !play.is_over() && referee.choices().is_empty(), canvas, context.now);
    if let Some((remark, lines)) = notation.remark(game) {
        advice.get_or_insert_default().insert(0, (remark, palette.accent));
        board.lit = if board.lit.is_empty() { lines } else { board.lit };
    }
    let notice = play.notice.iter().map(|event| (event.told(notation), palette.accent));
    let player = |mark: Mark| {
        let clock = referee.clock().map(|clock| clock_face(clock.left(mark, context.now)));
        let wins = (referee.games_played() > 0).then(|| format!("{} won", referee.wins(mark)));
        let figures = Vec::from_iter(clock.into_iter().chain(wins)).join("  ");
        Player {
            mark,
            name: referee.setup().name(mark),
            is_to_move: referee.is_turn_of(mark),
            figures,
        }
    };
    // A small window shows only the first lines, so a question goes before the news.
    let mut message = message(play, advice, canvas);
    let questions = usize::from(play.is_over() || play.is_resigning || referee.offered().is_some());
    message.splice(questions..questions, notice.chain(link_trouble(referee, notation, &palette)));
    let panel = Panel {
        title: referee.position().title(),
        corner: counted(game.length(), "move")
            + referee.link().map_or("", |link| {
                if link.state == LinkState::Up { " · link up" } else { " · link down" }
            })
            + if referee.is_unsaved() { " · not saved" } else { "" },
        players: Mark::BOTH.map(player).into(),
        status: status(referee, notation, &palette),
        message,
        chart: None,
        moves: MoveList::of(game, notation),
    };
    BoardPage { board, cube: play.field.cube(), panel }.draw(canvas, area);
}

/// What has become of a link that is not up, and how the friend can come back.
fn link_trouble(referee: &Referee, notation: Notation, palette: &Palette) -> Message {
    let Some(link) = referee.link().filter(|link| link.state != LinkState::Up) else {
        return Vec::new();
    };
    let mut message = vec![(Event::Link(link.state.clone()).told(notation), palette.loss)];
    if let Some(advice) = referee.while_apart(notation) {
        message.push((advice, palette.text));
        message.extend(
            link.directions().map(|[line, _]| (format!("They can run: {line}"), palette.faint)),
        );
    }
    message
}

fn status(referee: &Referee, notation: Notation, palette: &Palette) -> Line<'static> {
    let position = referee.position();
    let (headline, style, detail) = match referee.game().ending() {
        Some(ending @ Ending { outcome: outcome @ Outcome::Win(mark), .. }) => {
            let lines = position.winning_lines().into_iter();
            let lines: Vec<_> = lines.map(|line| notation.line(line)).collect();
            (
                outcome.to_string(),
                palette.mark(mark),
                ending.excuse().or(position.tally()).unwrap_or(lines.join(" and ")),
            )
        }
        Some(ending) => {
            let excuse =
                ending.excuse().or(position.tally()).unwrap_or("nobody made a line".to_owned());
            (ending.outcome.to_string(), palette.text.bold(), excuse)
        }
        None => {
            let mark = referee.seat_to_act();
            let detail = match referee.setup().name(mark) {
                _ if referee.link().is_some_and(|link| link.is_sending()) => "sending…".to_owned(),
                name if !referee.is_your_turn() && referee.link().is_some() => {
                    format!("waiting for {name}")
                }
                name if !referee.is_your_turn() => format!("{name} is thinking…"),
                name if referee.setup().own_mark().is_none() => name,
                _ => "your turn".to_owned(),
            };
            match referee.stage() {
                Some(_) => ("Swap2".to_owned(), palette.accent, detail),
                None => (format!("{mark} to move"), palette.mark(mark), detail),
            }
        }
    };
    Line::from(vec![
        Span::styled(headline, style),
        Span::styled(" · ", palette.faint),
        detail.into(),
    ])
}

fn message(play: &Play, advice: Option<Message>, canvas: &Canvas<'_>) -> Message {
    let (palette, key) = (canvas.palette, |action| canvas.keys.label(action));
    let question =
        |text: &str| (format!("{text} ({}/{})", key(Action::Yes), key(Action::No)), palette.accent);
    let (referee, board) = (&play.referee, play.referee.board());
    if let Some((by, proposal)) = referee.offer().filter(|_| !play.is_resigning) {
        let told = Event::Offered(by, proposal).told(play.field.notation);
        let offer = match (referee.offered(), proposal) {
            (Some(_), _) => question(&format!("{told} Does {} accept?", !by)),
            (None, Proposal::Draw) => ("You have offered a draw.".to_owned(), palette.text),
            (None, _) => (format!("You have asked for a {}.", proposal.name()), palette.text),
        };
        [vec![offer], play.field.prompt(canvas).unwrap_or_default()].concat()
    } else if play.is_over() {
        let drawn = (referee.draws() > 0)
            .then(|| (format!("{} drawn so far.", referee.draws()), palette.faint));
        let news = referee.pair_news().into_iter().chain(referee.rating_news());
        let rating = advice.into_iter().flatten().chain(news.map(|news| (news, palette.text)));
        [
            vec![question("Play again?")],
            play.field.prompt(canvas).unwrap_or(rating.chain(drawn).collect()),
        ]
        .concat()
    } else if play.is_resigning {
        vec![question("Resign this game?")]
    } else if let Some(message) = play.field.prompt(canvas) {
        message
    } else if let Some(opening) = referee.opening_advice() {
        let choice = referee.choices().get(play.choice);
        let choice = choice.map(|choice| (format!("‹ {} ›", choice.title()), palette.accent));
        [(opening, palette.text)]
            .into_iter()
            .chain(choice)
            .chain(advice.into_iter().flatten())
            .collect()
    } else if referee.can_stop() {
        let dead = [
            ("No line can be completed any more.".to_owned(), palette.text),
            (format!("{} ends it as a draw, or play on.", key(Action::Draw)), palette.accent),
        ];
        dead.into_iter().chain(advice.into_iter().flatten().take(1)).collect()
    } else {
        let last = referee.game().last_move().map(|cell| {
            (
                format!(
                    "{} played {}.",
                    !referee.position().side(),
                    play.field.notation.cell(cell)
                ),
                palette.faint,
            )
        });
        let rules = (!referee.can_undo()).then(|| vec![(board.rules(), palette.text)]);
        last.into_iter().chain(advice.or(rules).into_iter().flatten()).collect()
    }
}
