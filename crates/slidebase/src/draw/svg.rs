use super::film::Film;
use crate::{Board, Path};

/// Lengths in pixels.
const TILE: usize = 64;
const GAP: usize = 6;
const PITCH: usize = TILE + GAP;
const MARGIN: usize = 12;
const CAPTION: usize = 30;

/// Times in seconds: the rest at each end, one move, and the part of a move spent sliding.
const REST: f64 = 1.2;
const BEAT: f64 = 0.45;
const SLIDE: f64 = 0.28;

const MOVING_COLOUR: &str = "#f4ede1";
const HOME_COLOUR: &str = "#8fd6b4";

/// A self-contained SVG that plays `path`, which solves `start`, over and over. It has no script, and
/// a viewer that does not animate, or whose reader asks for less motion, shows the start.
pub fn svg(start: Board, path: &Path) -> String {
    Film::new(start, &(*path).into()).svg()
}

impl Film {
    /// As [`svg`], at any size. Its title and captions say so if a solution is not proved shortest.
    pub fn svg(&self) -> String {
        animation(self)
    }
}

fn animation(film: &Film) -> String {
    let (start, timeline) = (&film.boards[0], Timeline { moves: film.moves.len() });
    let title = match (film.caveat(), film.at_least) {
        (Some(caveat), _) => format!("A solution of {start} in {caveat}"),
        (None, Some(_)) => format!("A shortest solution of {start}"),
        (None, None) => format!("The board {start}"),
    };
    let path: String = film.moves.iter().map(ToString::to_string).collect();
    let size = start.size();
    let (width, tray) =
        (2 * MARGIN + size.columns() * PITCH - GAP, 2 * MARGIN + size.rows() * PITCH - GAP);
    let height = tray + CAPTION;
    let mut starts: Vec<_> = (0..size.cells()).filter(|&cell| cell != start.blank()).collect();
    starts.sort_by_key(|&cell| start.tiles()[cell]);
    let draw =
        |timeline| starts.iter().map(|&cell| draw_tile(cell, film, timeline)).collect::<String>();
    // No style can stop an animation, so a reader who wants none is shown a still in its place.
    let (tiles, still) = (draw(timeline), draw(Timeline { moves: 0 }));
    let (middle, below, first_caption) = (width / 2, tray + CAPTION / 2 - 1, caption(0, film));
    let captions: String =
        (0..=timeline.moves).map(|made| draw_caption(made, film, timeline)).collect();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui, sans-serif" text-anchor="middle">
<title>{title}</title>
<desc>{path}</desc>
<style>@media (prefers-reduced-motion: reduce) {{ .moving {{ display: none }} .still {{ display: inline }} }}</style>
<rect width="{width}" height="{height}" rx="16" fill="#22303c"/>
<g class="still" display="none" font-size="28" font-weight="600" fill="#22303c">
{still}<text x="{middle}" y="{below}" font-size="15" font-weight="400" fill="#d5dee6">{first_caption}</text></g>
<g class="moving" font-size="28" font-weight="600" fill="#22303c">
{tiles}</g>
<g class="moving" font-size="15" fill="#d5dee6" transform="translate({middle} {below})">
{captions}</g>
</svg>
"##
    )
}

#[derive(Clone, Copy)]
struct Timeline {
    moves: usize,
}

impl Timeline {
    fn seconds(self) -> f64 {
        2.0 * REST + BEAT * self.moves as f64
    }

    /// When move `number`, from 1, starts and ends, as shares of the whole.
    fn slide(self, number: usize) -> [f64; 2] {
        let start = REST + BEAT * (number - 1) as f64;
        [start, start + SLIDE].map(|time| time / self.seconds())
    }

    /// An element that takes an attribute through these values at these times.
    fn animate(self, element: &str, keys: &[(f64, String)]) -> String {
        if keys.iter().all(|(_, value)| *value == keys[0].1) {
            return String::new();
        }
        let digits = if self.moves > 1000 { 6 } else { 4 };
        let times: Vec<_> = keys.iter().map(|(time, _)| format!("{time:.digits$}")).collect();
        let values: Vec<_> = keys.iter().map(|(_, value)| value.as_str()).collect();
        let (times, values, seconds) = (times.join(";"), values.join(";"), self.seconds());
        format!(
            r#"<{element} dur="{seconds:.2}s" repeatCount="indefinite" keyTimes="{times}" values="{values}"/>"#
        )
    }
}

/// The tile that starts in a cell. It is followed by its moves, since another may look the same.
fn draw_tile(start: usize, film: &Film, timeline: Timeline) -> String {
    let (tile, columns) = (film.boards[0].tiles()[start], film.goal.size().columns());
    let mut cells = vec![start];
    for (before, slide) in film.boards.iter().zip(&film.moves).take(timeline.moves) {
        let blanks = std::iter::successors(Some(before.blank()), |&cell| {
            before.size().neighbour(cell, slide.direction())
        });
        let cell = cells[cells.len() - 1];
        cells.push(
            blanks
                .clone()
                .zip(blanks.skip(1))
                .take(slide.tiles())
                .find(|it| it.1 == cell)
                .map_or(cell, |it| it.0),
        );
    }
    let place = |cell: usize| {
        format!("{} {}", MARGIN + cell % columns * PITCH, MARGIN + cell / columns * PITCH)
    };
    let colour = |cell: usize| {
        if film.goal.tiles()[cell] == tile { HOME_COLOUR } else { MOVING_COLOUR }.to_owned()
    };

    let mut keys = vec![(0.0, cells[0])];
    for (number, pair) in (1..).zip(cells.windows(2)).filter(|(_, pair)| pair[0] != pair[1]) {
        keys.extend(timeline.slide(number).into_iter().zip(pair.iter().copied()));
    }
    keys.push((1.0, cells[timeline.moves]));
    let as_values = |value: &dyn Fn(usize) -> String| {
        keys.iter().map(|&(time, cell)| (time, value(cell))).collect::<Vec<_>>()
    };
    let slides = timeline.animate(
        r#"animateTransform attributeName="transform" type="translate""#,
        &as_values(&place),
    );
    let fades = timeline.animate(r#"animate attributeName="fill""#, &as_values(&colour));
    format!(
        "<g transform=\"translate({})\">{slides}<rect width=\"{TILE}\" height=\"{TILE}\" rx=\"10\" fill=\"{}\">{fades}</rect>\
         <text x=\"{}\" y=\"{}\">{}</text></g>\n",
        place(cells[0]),
        colour(cells[0]),
        TILE / 2,
        TILE / 2 + 10,
        film.label(tile),
    )
}

/// The caption that shows once this many moves are made.
fn draw_caption(made: usize, film: &Film, timeline: Timeline) -> String {
    let opacity = |shown: bool| u8::from(shown).to_string();
    let mut keys = vec![(0.0, opacity(made == 0))];
    keys.extend((made > 0).then(|| (timeline.slide(made)[1], opacity(true))));
    keys.extend((made < timeline.moves).then(|| (timeline.slide(made + 1)[1], opacity(false))));
    let blink = timeline.animate(r#"animate attributeName="opacity" calcMode="discrete""#, &keys);
    let text = caption(made, film);
    format!("<text opacity=\"{}\">{text}{blink}</text>\n", keys[0].1)
}

fn caption(made: usize, film: &Film) -> String {
    match film.moves.len() - made {
        0 if film.moves.is_empty() && film.boards[0] != film.goal => String::new(),
        _ if film.at_least.is_none() && film.boards[made] != film.goal => {
            format!("move {made} of {}", film.moves.len())
        }
        _ if film.boards[made] == film.goal => "solved".to_owned(),
        1 => "1 move left".to_owned(),
        left if film.caveat().is_some() => format!("at most {left} moves left"),
        left => format!("{left} moves left"),
    }
}
