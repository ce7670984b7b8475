//! What the game's screen says.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::Play;
use crate::{
    game::{Ending, Mark, Outcome},
    keys::Action,
    referee::{Event, Referee, clock_face},
    text::{counted, fitted},
    tui::{
        canvas::Canvas,
        context::Context,
        palette::Palette,
        widgets::{
            board::BoardView,
            page::{BoardPage, Message},
            panel::Panel,
        },
    },
};

pub fn draw(play: &Play, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
    let (referee, palette) = (&play.referee, canvas.palette);
    let moves = referee.game().moves();
    let mut board = BoardView {
        cursor: (!play.is_over()).then(|| play.picker.cursor()),
        last: moves.last().copied(),
        ..BoardView::new(referee.position())
    };
    let advice = play.advisor.advise(&mut board, &palette, canvas.keys);
    let notice = play.notice.iter().map(|event| match event {
        Event::Warning(warning) => (format!("{warning}."), palette.loss),
        _ => (event.told(referee.board()), palette.accent),
    });
    let clocks = referee.clock().map(|clock| {
        let [x, o] = clock.both(context.now).map(clock_face);
        format!("X {x}  O {o}")
    });
    let page = BoardPage {
        corner: clocks.unwrap_or_else(|| counted(moves.len(), "move")),
        board,
        panel: Panel {
            heading: players(referee, &palette),
            moves: &moves,
            current: moves.len().checked_sub(1),
            wants_slant: play.advisor.is_showing_lines(),
        },
        status: status(referee, &palette),
        message: notice.chain(message(play, advice, canvas)).collect(),
    };
    page.draw(canvas, area);
}

fn status(referee: &Referee, palette: &Palette) -> Line<'static> {
    let position = referee.position();
    let (headline, style, detail) = match referee.game().ending() {
        Some(ending @ Ending { outcome: outcome @ Outcome::Win(mark), .. }) => {
            let lines = position.winning_lines().into_iter();
            let lines: Vec<_> = lines.map(|line| position.board().line_name(line)).collect();
            (
                outcome.to_string(),
                palette.mark(mark),
                ending.excuse().unwrap_or(lines.join(" and ")),
            )
        }
        Some(ending) => {
            let excuse = ending.excuse().unwrap_or("nobody made a line".to_owned());
            (ending.outcome.to_string(), palette.text.bold(), excuse)
        }
        None => {
            let mark = position.side();
            let detail = match referee.setup().name(mark) {
                name if !referee.is_your_turn() => format!("{name} is thinking…"),
                name if referee.setup().own_mark().is_none() => name,
                _ => "your turn".to_owned(),
            };
            (format!("{mark} to move"), palette.mark(mark), detail)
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
    if play.is_over() {
        let [x, o] = Mark::BOTH
            .map(|mark| format!("{}: {}", referee.setup().name(mark), referee.wins(mark)));
        let refusal = play.picker.message(play.refusal.as_deref(), canvas);
        let score = (format!("{x} · {o} · Drawn: {}", referee.draws()), palette.text);
        [vec![question("Play again?")], refusal.unwrap_or(vec![score])].concat()
    } else if play.is_resigning {
        vec![question("Resign this game?")]
    } else if let Some(message) = play.picker.message(play.refusal.as_deref(), canvas) {
        message
    } else if let Some(by) = referee.offer() {
        match referee.is_offered_draw() {
            true => vec![question(&format!("{by} offers a draw. Does {} accept?", !by))],
            false => vec![("You have offered a draw.".to_owned(), palette.text)],
        }
    } else if referee.can_stop() {
        let dead = [
            ("No line can be completed any more.".to_owned(), palette.text),
            (format!("{} ends it as a draw, or play on.", key(Action::Draw)), palette.accent),
        ];
        dead.into_iter().chain(advice.into_iter().flatten().take(1)).collect()
    } else if let Some(advice) = advice {
        advice
    } else if let Some(cell) = referee.game().last_move().filter(|_| referee.can_undo()) {
        let told = format!("{} played {}.", !referee.position().side(), board.cell_name(cell));
        vec![(told, palette.faint)]
    } else {
        vec![(board.rules(), palette.text)]
    }
}

fn players(referee: &Referee, palette: &Palette) -> Vec<Line<'static>> {
    let player = |mark: Mark| {
        let name = fitted(&referee.setup().name(mark), 9);
        Line::from(vec![
            Span::styled(
                if referee.game().to_move() == Some(mark) { "▸ " } else { "  " },
                palette.accent,
            ),
            Span::styled(mark.to_string(), palette.mark(mark)),
            Span::raw(format!(" {name}{:>3}", referee.wins(mark))),
        ])
    };
    let draws = Line::styled(format!("    {:<9}{:>3}", "Drawn", referee.draws()), palette.faint);
    vec![player(Mark::X), player(Mark::O), draws]
}
