//! What the game's screen shows.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::state::PlayScreen;
use crate::{
    game::{Ending, Mark, Notation, Outcome},
    keys::Action,
    progress::Challenge,
    session::{Event, GameSession, Offer, Proposal, Referee, clock_face, wording},
    text::counted,
    tui::{
        advice,
        board_commands::BoardScreen,
        canvas::Canvas,
        context::Context,
        styles::Palette,
        widgets::{
            board::BoardView,
            page::{BoardPage, PanelText},
            panel::{MoveList, Panel, PlayerLine, SEPARATOR},
        },
    },
};

pub fn draw(play: &PlayScreen, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
    let referee = play.referee();
    let palette = canvas.palette;
    let game = referee.game();
    let notation = play.field.notation;
    let (mut board, mut advice) = play.field.view(game, play.has_cursor(), canvas, context.now);
    if let Some(objection) = play.objection() {
        advice = Some(advice::show_objection(objection, &mut board, canvas));
    } else if advice.is_none() && !referee.is_over() {
        advice = coaching(play, &mut board, &palette);
    }
    if let Some((note, lines)) = notation.rule_note(game) {
        advice.get_or_insert_default().insert(0, (note, palette.accent));
        if board.highlighted.is_empty() {
            board.highlighted = lines;
        }
    }
    let mut message = message(play, advice, canvas);
    // A small window shows only the first lines, so the news goes first, unless there is a question.
    let has_question = referee.is_over() || referee.proposal_to_answer().is_some();
    let place = if has_question { 1 } else { 0 };
    message.splice(place..place, news(play, &palette));
    let panel = Panel {
        title: referee.position().title(),
        corner: corner(&play.session),
        players: Mark::BOTH.map(|mark| player_line(referee, mark, context)).into(),
        banner: banner(referee, &palette),
        status: status(&play.session, notation, &palette),
        message,
        chart: None,
        inset: None,
        is_tall: false,
        is_wordy: false,
        moves: MoveList::of(game, notation),
    };
    BoardPage { board, cube: play.field.cube(), panel }.draw(canvas, area);
    if let Some(report) = play.open_report() {
        report.draw(canvas, area);
    }
}

/// What the coach says unasked of the position, if anything.
fn coaching(play: &PlayScreen, board: &mut BoardView<'_>, palette: &Palette) -> Option<PanelText> {
    let briefing = play.session.coach()?.briefing(play.position())?;
    let message = advice::show_briefing(briefing, board, palette);
    (!message.is_empty()).then_some(message)
}

fn corner(session: &GameSession) -> Vec<String> {
    let record = session.referee().record();
    let mut corner = Vec::new();
    if record.setup.own_mark().is_some() && record.setup.skill().is_some() {
        let is_rated = !record.assisted && record.rated_outcome.is_none();
        corner.push(if is_rated { "rated" } else { "unrated" }.to_owned());
    }
    if session.coach().is_some() {
        corner.push("coach".to_owned());
    }
    corner.push(counted(record.game.length(), "move"));
    if let Some(link) = session.link() {
        corner.push(if link.is_up() { "link up" } else { "link down" }.to_owned());
    }
    if session.has_save_failed() {
        corner.push("not saved".to_owned());
    }
    corner
}

fn player_line(referee: &Referee, mark: Mark, context: &Context) -> PlayerLine {
    let score = referee.score();
    PlayerLine {
        mark,
        name: referee.setup().name(mark),
        is_to_move: referee.is_turn_of(mark),
        clock: referee.clock().map(|clock| clock_face(clock.left(mark, context.now))),
        score: (score.games() > 0).then(|| format!("{} won", score.wins[mark.index()])),
    }
}

/// The last notice, and what has become of a link that is not up.
fn news(play: &PlayScreen, palette: &Palette) -> PanelText {
    let notation = play.field.notation;
    let mut news = PanelText::new();
    if let Some(notice) = &play.notice {
        news.push((notice.describe(notation), palette.accent));
    }
    if let Some(link) = play.session.link()
        && !link.is_up()
    {
        news.push((Event::Link(link.state().clone()).describe(notation), palette.loss));
        if let Some(advice) = wording::while_apart(link, play.referee(), notation) {
            news.push((advice, palette.text));
            if let Some(command) = wording::join_command(link) {
                news.push((format!("They can run: {command}"), palette.faint));
            }
        }
    }
    news
}

/// The result in a word or two. It speaks to the player, if only one person here has played.
fn banner(referee: &Referee, palette: &Palette) -> Option<(String, Style)> {
    let outcome = referee.game().outcome()?;
    Some(match (outcome, referee.setup().own_mark()) {
        (Outcome::Win(winner), Some(own)) if winner == own => ("You win".to_owned(), palette.win),
        (Outcome::Win(_), Some(_)) => ("You lose".to_owned(), palette.loss),
        (Outcome::Win(winner), None) => (outcome.to_string(), palette.mark(winner)),
        (Outcome::Draw, _) => (outcome.to_string(), palette.text.bold()),
    })
}

fn status(session: &GameSession, notation: Notation, palette: &Palette) -> Line<'static> {
    let referee = session.referee();
    let separator = Span::styled(SEPARATOR, palette.faint);
    if let Some((ending, (result, style))) = referee.game().ending().zip(banner(referee, palette)) {
        let mut spans = match (ending.outcome, referee.setup().own_mark()) {
            (Outcome::Win(winner), Some(_)) => vec![
                Span::styled(format!(" {result} "), style.reversed()),
                Span::raw(" "),
                Span::styled(ending.outcome.to_string(), palette.mark(winner)),
                separator,
            ],
            _ => vec![Span::styled(result, style), separator],
        };
        spans.push(how_it_ended(ending, referee, notation).into());
        return spans.into();
    }
    let seat = referee.side_to_act();
    let headline = match referee.opening_turn() {
        Some(_) => Span::styled(referee.setup().opening.title(), palette.accent),
        None => Span::styled(format!("{seat} to move"), palette.mark(seat)),
    };
    Line::from(vec![headline, separator, who_is_awaited(session).into()])
}

fn how_it_ended(ending: Ending, referee: &Referee, notation: Notation) -> String {
    let position = referee.position();
    if let Some(cause) = ending.cause_in_words().or(position.score_text()) {
        return cause;
    }
    if ending.outcome == Outcome::Draw {
        return "nobody made a line".to_owned();
    }
    let lines: Vec<String> =
        position.winning_lines().into_iter().map(|line| notation.line(line)).collect();
    lines.join(" and ")
}

fn who_is_awaited(session: &GameSession) -> String {
    let referee = session.referee();
    let name = referee.setup().name(referee.side_to_act());
    if session.coach().is_some_and(|coach| coach.objection().is_some()) {
        "the game waits".to_owned()
    } else if session.is_sending() {
        "sending…".to_owned()
    } else if referee.is_your_turn() {
        let shares_keyboard = referee.setup().own_mark().is_none();
        if shares_keyboard { name } else { "your turn".to_owned() }
    } else if session.link().is_some() {
        format!("waiting for {name}")
    } else {
        format!("{name} is thinking…")
    }
}

/// The panel's message, about whatever is the most pressing.
fn message(play: &PlayScreen, advice: Option<PanelText>, canvas: &Canvas<'_>) -> PanelText {
    let referee = play.referee();
    let palette = canvas.palette;
    let prompt = play.field.prompt(canvas);
    let mut message = PanelText::new();
    if let Some(offer) = referee.offer() {
        message.push(about_offer(offer, play, canvas));
        message.extend(prompt.unwrap_or_default());
    } else if referee.is_over() {
        message.push(canvas.question("Play again?"));
        message.extend(prompt.unwrap_or_else(|| after_the_game(play, advice, &palette)));
    } else if let Some(prompt) = prompt {
        message = prompt;
    } else if play.objection().is_some() {
        message = advice.unwrap_or_default();
    } else if let Some(opening) = wording::opening_advice(referee) {
        message.push((opening, palette.text));
        if let Some(choice) = referee.choices().get(play.choice) {
            message.push((format!("‹ {} ›", choice.title()), palette.accent));
        }
        message.extend(advice.unwrap_or_default());
    } else if referee.can_claim_draw() {
        let key = canvas.keys.label(Action::Draw);
        message.extend(last_move(play, &palette));
        message.push((wording::DEAD_POSITION.to_owned(), palette.text));
        message.push((format!("{key} ends it as a draw, or play on."), palette.accent));
        message.extend(advice.unwrap_or_default().into_iter().take(1));
    } else {
        if let Some(aside) = play.session.coach().and_then(|coach| coach.aside())
            && !play.field.adviser.wants_analysis(play.position())
        {
            let style = if aside.is_praise { palette.win.not_bold() } else { palette.text };
            message.push((aside.words.clone(), style));
        }
        message.extend(last_move(play, &palette));
        match advice {
            Some(advice) => message.extend(advice),
            None if !referee.can_undo() => {
                message.push((referee.board().rules(), palette.text));
                let notation = play.field.notation;
                if notation.is_by_letter() {
                    message
                        .push((format!("You can type {}.", notation.move_format()), palette.faint));
                }
            }
            None => {}
        }
        let titles: Vec<String> =
            play.session.challenges().into_iter().map(Challenge::title).collect();
        if !titles.is_empty() {
            message.push((format!("Journey: {}.", titles.join("; ")), palette.faint));
        }
    }
    message
}

fn last_move(play: &PlayScreen, palette: &Palette) -> Option<(String, Style)> {
    let cell = play.field.notation.cell(play.referee().game().last_move()?);
    Some((format!("{} played {cell}.", !play.position().side()), palette.faint))
}

fn about_offer(offer: Offer, play: &PlayScreen, canvas: &Canvas<'_>) -> (String, Style) {
    if play.referee().proposal_to_answer().is_some() {
        let made = Event::Offered(offer).describe(play.field.notation);
        let who = match play.referee().setup().own_mark() {
            Some(_) => "Do you".to_owned(),
            None => format!("Does {}", !offer.by),
        };
        return canvas.question(&format!("{made} {who} accept?"));
    }
    let text = match offer.proposal {
        Proposal::Draw => "You have offered a draw.".to_owned(),
        other => format!("You have asked for a {}.", other.name()),
    };
    (text, canvas.palette.text)
}

fn after_the_game(play: &PlayScreen, advice: Option<PanelText>, palette: &Palette) -> PanelText {
    let mut message = advice.unwrap_or_default();
    if let Some(news) = wording::pair_news(play.referee()) {
        message.push((news, palette.text));
    }
    message.extend(play.session.rating_news().into_iter().map(|news| (news, palette.text)));
    let draws = play.referee().score().draws;
    if draws > 0 {
        message.push((format!("{draws} drawn so far."), palette.faint));
    }
    message
}
