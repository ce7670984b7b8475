//! `exam`, `tournament`, and the saved games of a match.

use std::{collections::BTreeMap, fs};

use serde_json::{Value, json};

use crate::support::{FIRST_EMPTY, Home, Output};

/// The name and text of each file in a folder.
fn files(home: &Home, folder: &str) -> BTreeMap<String, String> {
    let entries = fs::read_dir(home.path(folder)).unwrap().map(Result::unwrap);
    entries
        .map(|it| (it.file_name().into_string().unwrap(), fs::read_to_string(it.path()).unwrap()))
        .collect()
}

fn objects(output: &Output) -> Vec<Value> {
    output.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn master_passes_every_skill_and_classic_the_three_that_are_required() {
    let home = Home::new();
    let skills = home.run("exam master --board 3x3x3 --json", "").json();
    let names = Vec::from_iter(skills.iter().map(|skill| skill["skill"].as_str().unwrap()));
    assert_eq!(names, ["legal", "wins", "blocks", "forks", "best"]);
    assert!(skills.iter().all(|it| it["passed"] == it["total"] && it["example"].is_null()));
    home.run("exam classic --board 5x5:4", "").says(&["forks", "The right answer is", "Passed."]);
}

#[test]
fn a_failed_exam_exits_with_1_and_draws_the_smallest_mistake() {
    let home = Home::new();
    home.write_bot("ada.sh", FIRST_EMPTY);
    let output = home.run("exam 'bot:sh ada.sh' --board 3x3", "");
    insta::assert_snapshot!(output.fails(1, &[]).out);

    let skills = objects(home.run("exam 'bot:sh ada.sh' --board 3x3 --json", "").fails(1, &[]));
    assert_eq!(skills[0]["passed"], skills[0]["total"]);
    let example = &skills[1]["example"];
    let diagram = example["diagram"].as_str().unwrap();
    let analysis =
        &home.run(&format!("analyze --board 3x3 --diagram {diagram} --json"), "").json()[0];
    assert_eq!(analysis["to_move"], example["to_move"]);
    assert_eq!(json!([analysis["best"]]), example["right"]);
    assert_ne!(analysis["best"], example["played"]);
}

#[test]
fn an_exam_shows_why_a_bot_crashed() {
    let home = Home::new();
    home.write_bot("ada.sh", "echo 'KeyError: 0' >&2; exit 1");
    let output = home.run("exam 'bot:sh ada.sh' --board 3x3 --log talk.txt", "");
    assert!(output.fails(1, &[]).out.contains("stderr    KeyError: 0"), "{}", output.out);
    assert!(fs::read_to_string(home.path("talk.txt")).unwrap().contains("KeyError: 0"));
}

#[test]
fn a_bot_that_answers_twice_is_told_that_and_is_not_marked_on_its_leftovers() {
    let home = Home::new();
    home.write_bot(
        "ada.sh",
        &format!("first() {{ {FIRST_EMPTY}; }}; printf '%s\\n' $(first) $(first)"),
    );
    let output = home.run("exam 'bot:sh ada.sh' --board 3x3", "");
    let report = &output.fails(1, &[]).out;
    assert!(
        report.contains("another line after its move") && !report.contains("It played"),
        "{report}"
    );
}

#[test]
fn a_seed_gives_the_same_table_on_any_number_of_threads() {
    let home = Home::new();
    home.write_bot("ada.sh", FIRST_EMPTY);
    let args = "tournament --board 3x3x3 --games 4 --seed 7 random 'bot:sh ada.sh' classic master";
    let [one, many] = [1, 5].map(|threads| home.run(&format!("{args} --threads {threads}"), ""));
    assert_eq!(one, many);
    insta::assert_snapshot!(one.says(&[]).out);
}

#[test]
fn broken_entrants_forfeit_and_the_rest_play_on() {
    let home = Home::new();
    home.write_bot("ada.sh", "echo 'KeyError: 0' >&2; exit 1");
    let args = "tournament --board 3x3 --games 2 --json bot:./absent 'bot:sh ada.sh' master MASTER";
    let output = home.run(args, "");
    let table = output.fails(0, &["./absent could not be started"]).json();
    assert_eq!(output.err.matches("KeyError").count(), 1, "{}", output.err);
    let row = |place: usize| {
        let keys = ["seat", "games", "wins", "draws", "losses", "forfeits", "score"];
        Value::from_iter(keys.map(|key| table[place][key].clone()))
    };
    assert_eq!(row(0), json!(["master", 6, 4, 2, 0, 0, 5.0]));
    assert_eq!(row(1), json!(["MASTER", 6, 4, 2, 0, 0, 5.0]));
    assert_eq!(row(2), json!(["bot:./absent", 6, 1, 0, 5, 5, 1.0]));
    assert!(table[0]["elo"].as_i64() > Some(0) && table[0]["elo"] == table[1]["elo"]);
}

#[test]
fn a_tournament_goes_on_from_what_was_saved_and_every_game_opens_in_review() {
    let home = Home::new();
    home.write_bot("ada.sh", FIRST_EMPTY);
    let args = "tournament --board 3x3 --games 2 --save class random easy 'bot:sh ada.sh'";
    let whole = home.run(args, "");
    let saved = files(&home, "class");
    assert_eq!(saved.len(), 6);
    for name in saved.keys() {
        assert!(home.run(&format!("review class/{name} --json"), "").json().len() >= 5);
    }

    for name in saved.keys().step_by(2) {
        fs::remove_file(home.path("class").join(name)).unwrap();
    }
    assert_eq!(home.run(args, "").fails(0, &["saved: 3 of 6 games"]).out, whole.out);
    let again = files(&home, "class");
    assert!(again.keys().eq(saved.keys()));
    assert!(again.iter().zip(&saved).skip(1).step_by(2).all(|(now, before)| now == before));

    let args = format!("{args} hard");
    home.run(&args, "").fails(0, &["saved: 6 of 12 games"]);
    let before = files(&home, "class");
    home.run(&args.replace("3x3", "4x4"), "").fails(2, &["played on another board"]);
    home.run(&format!("{args} --seed 1"), "").fails(2, &["played with another seed"]);
    assert_eq!(files(&home, "class"), before);
    assert!(home.saved("games").is_empty());
}

#[test]
fn a_class_is_told_apart_by_its_folders_and_the_table_says_what_it_rests_on() {
    let home = Home::new();
    for (student, on_turn) in
        [("ada", FIRST_EMPTY), ("ben", FIRST_EMPTY), ("cy", "exit 1"), ("di", "exit 1")]
    {
        home.write_bot(&format!("{student}/bot.sh"), on_turn);
    }
    let [ada, ben, cy, di] = ["ada", "ben", "cy", "di"].map(|it| format!("'bot:sh {it}/bot.sh'"));
    let run = |seats: &str| {
        home.run(&format!("tournament --board 3x3 --games 6 --save class {seats}"), "")
    };
    run(&format!("{ada} {ben}")).says(&["4 games repeated an earlier one", "1 Ada", "2 Ben"]);
    home.run("review class/round01-1.ada_bot-v-2.ben_bot.toml", "").says(&["Ada", "Ben"]);
    run(&format!("{ada} {cy} {ben}")).fails(2, &["any new ones last"]);
    run(&format!("{ada} {ben} {cy} {di}")).says(&["#3 and #4 finished no game"]);
    let forfeited = &files(&home, "class")["round01-3.cy_bot-v-4.di_bot.toml"];
    assert!(forfeited.contains("Forfeit: it has stopped running (exit status: 1)"), "{forfeited}");
}

#[test]
fn an_opening_is_not_judged_even_if_a_forfeit_follows_it_at_once() {
    let home = Home::new();
    home.write("openings", "1\n");
    let args = "tournament --board 3x3x3 --openings openings --save games easy bot:./absent";
    home.run(args, "").says(&[]);
    let review = home.run("review games/round01-1.easy-v-2.absent.toml --json", "").json();
    assert_eq!(review[0]["opening"], true);
    home.run(args, "").fails(0, &["saved: 2 of 2 games"]);
}

#[test]
fn a_match_saves_its_games_beside_those_that_are_there() {
    let home = Home::new();
    let args = "match --board 3x3 --x easy --o master --games 2 --save games --json";
    let games = [home.run(args, "").json(), home.run(args, "").json()].concat();
    for (game, number) in games.iter().zip(1..) {
        let review = home.run(&format!("review games/000{number}-easy-v-master.toml --json"), "");
        assert_eq!(
            Value::from_iter(review.json().iter().map(|it| it["move"].clone())),
            game["moves"]
        );
    }
}

#[test]
fn what_cannot_be_run_is_refused_before_any_game() {
    let home = Home::new();
    home.write("file", "");
    for (args, why) in [
        ("tournament easy", "at least two seats"),
        ("tournament easy human", "human"),
        ("tournament easy engine:x --board 3x3x3", "five in a row on a flat board"),
        ("tournament easy hard --save file", "it is not a folder"),
        ("tournament easy hard --log none/log", "the log cannot be written"),
        ("exam bot:./none", "there is no such file"),
    ] {
        home.run(args, "").fails(2, &[why]);
    }
}
