//! The planner makes the decisions of `decisions.txt`. Most of them change no answer, only its cost, so
//! no test of answers could notice a wrong one.

use std::{fs, path::Path};

use super::{BoundSource, MANY_BOARDS, Method, Question, plan};
use crate::{
    Effort, Goal, Metric, Options, Request, Size, TableFile, Tablebase,
    tables::{
        TableId, Tables,
        catalog::{Kind, TableSpec},
    },
};

/// The value of a situation's word `key=value`.
fn value<'a>(words: &[&'a str], key: &str) -> Option<&'a str> {
    words.iter().find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
}

fn question(word: &str) -> Question {
    let (name, effort) = word.split_once('=').unwrap_or((word, "4"));
    let effort = Effort::new(effort.parse().unwrap()).unwrap();
    match name {
        "distance" => Question::Distance,
        "path" => Question::Path,
        "all-paths" => Question::AllPaths,
        "whole-table" => Question::WholeTable,
        "bound" => Question::Bound,
        "quick" => Question::Quick(effort),
        "level" => Question::Level(effort),
        "partial-credit" => Question::PartialCredit,
        "overview" => Question::Overview,
        "instant" => Question::Instant,
        _ => panic!("{word} is no question"),
    }
}

fn tablebase(words: &[&str], directory: &Path) -> Tablebase {
    let options = Options::new()
        .directory(directory)
        .compact(words.contains(&"compact"))
        .frugal(words.contains(&"frugal"))
        .build_missing(!words.contains(&"no-build"));
    let golden = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden");
    let open = |name| TableFile::open(golden.join(format!("{name}.slide")), &options).unwrap();
    let table = value(words, "given").map(open);
    let goal = value(words, "goal").map(|goal| goal.parse::<Goal>().unwrap());
    let request = Request::new(options).size(words[1].parse::<Size>().unwrap());
    let metric = words.contains(&"mtm").then_some(Metric::Mtm);
    request.goal(goal).metric(metric).table(table).open().unwrap()
}

/// The table that a situation calls by this name.
fn table(tables: Tables<'_>, name: &str) -> TableId {
    let kind = match name {
        "full" => Kind::Full,
        "compact" => Kind::Compact,
        "two-groups" => Kind::TwoGroups,
        "three-groups" => Kind::ThreeGroups,
        "small" => Kind::Small,
        "large" => Kind::Large,
        "classes" => return *plan(tables, Question::Distance, 1).unwrap().tables().last().unwrap(),
        "merged" => return TableId::Stored(TableSpec::of_classes(tables.puzzle, 32_000_000)),
        _ => panic!("{name} is no table"),
    };
    TableId::Stored(TableSpec::new(tables.puzzle, kind).unwrap())
}

fn describe_table(id: TableId) -> String {
    match id {
        TableId::Given => "given".to_owned(),
        TableId::ForBlank { .. } => "own parents".to_owned(),
        TableId::InMemory(spec) => format!("{} in memory", describe_table(TableId::Stored(spec))),
        TableId::Stored(spec) => match spec.classes() {
            Some(classes) => format!("Classes({})", classes.boards()),
            None => format!("{:?}", spec.kind().unwrap()),
        },
    }
}

fn describe(method: &Method) -> String {
    let source = |source: BoundSource| source.table().map_or("no table".to_owned(), describe_table);
    match method {
        Method::LookUp(table) => format!("look up in {}", describe_table(table.id())),
        Method::Estimate(plan) => {
            let tables: Vec<_> = method.tables().into_iter().map(describe_table).collect();
            let has_patterns = matches!(plan.source(), BoundSource::Patterns(_));
            let patterns = if has_patterns { ", patterns" } else { "" };
            format!("estimate at {} with [{}]{patterns}", plan.effort.get(), tables.join(", "))
        }
        Method::Search(plan) => {
            let tiers =
                plan.tiers.iter().map(|tier| match (tier.node_limit, tier.is_reproducible) {
                    (u64::MAX, _) => source(tier.source),
                    (nodes, true) => format!("{} for just {nodes}", source(tier.source)),
                    (nodes, false) => format!("{} for {nodes}", source(tier.source)),
                });
            let tiers = tiers.collect::<Vec<_>>().join(", ");
            let farthest = plan.sampling.farthest;
            let beams = plan.early_beams.map(|beams| format!(", skip {}", beams.most_skipped));
            let beams = beams.unwrap_or_default();
            format!("search with {tiers}; {:?}, {:?}, to {farthest}{beams}", plan.ties, plan.beams)
        }
    }
}

fn decide(situation: &str) -> String {
    let words: Vec<_> = situation.split_whitespace().collect();
    let directory = tempfile::tempdir().unwrap();
    let tablebase = tablebase(&words, directory.path());
    let puzzle = tablebase.puzzle().unwrap();
    let tables = tablebase.tables(&puzzle);
    if let Some(name) = value(&words, "stored") {
        // The planner opens no table, so an empty file will do.
        fs::write(directory.path().join(tables.name(table(tables, name))), "").unwrap();
    }
    if let Some(name) = value(&words, "open") {
        tables.with(table(tables, name), |_| Ok(())).unwrap();
    }
    if let Some(seconds) = value(&words, "worked") {
        tables.add_work(seconds.parse::<u64>().unwrap() * 1_000_000_000);
    }
    let boards = value(&words, "boards").map_or(1, |count| count.parse().unwrap_or(MANY_BOARDS));
    plan(tables, question(words[0]), boards).map_or("refuse".to_owned(), |method| describe(&method))
}

#[test]
fn each_situation_gets_its_method() {
    let lines = include_str!("decisions.txt").lines();
    let decisions: Vec<_> = lines.filter_map(|line| line.split_once(" => ")).collect();
    assert!(!decisions.is_empty());
    for (situation, expected) in decisions {
        assert_eq!(decide(situation), expected, "{situation}");
    }
}
