//! Draws the length of quick paths against their time.

/// One effort on one set of boards.
pub struct Point {
    pub effort: u32,
    pub seconds: f64,
    /// The paths' length over the reference's.
    pub ratio: f64,
}

/// The efforts on one set of boards.
pub struct Curve {
    pub name: String,
    pub points: Vec<Point>,
}

const COLOURS: [&str; 3] = ["#0f766c", "#b45309", "#6d28d9"];
/// The upright lines of the grid: a power of ten of seconds, and its label.
const TIMES: [(i32, &str); 6] =
    [(-4, "0.1 ms"), (-3, "1 ms"), (-2, "10 ms"), (-1, "100 ms"), (0, "1 s"), (1, "10 s")];
/// The level lines of the grid.
const RATIOS: [f64; 4] = [1.0, 1.1, 1.2, 1.3];

fn x(seconds: f64) -> f64 {
    70.0 + 104.0 * (seconds.log10() + 4.0)
}

fn y(ratio: f64) -> f64 {
    275.0 - 780.0 * (ratio - 1.0)
}

pub fn svg(curves: &[Curve]) -> String {
    let mut shapes = grid();
    for (curve, colour) in curves.iter().zip(COLOURS.into_iter().cycle()) {
        shapes += &draw(curve, colour);
    }
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 345" width="640" role="img" font-family="system-ui, sans-serif" font-size="12" text-anchor="middle" fill="#333">
<title>The length of quick paths against their time, by effort</title>
<rect width="640" height="345" fill="#fff"/>
{shapes}<text x="340" y="337">Time a board; each dot is an effort</text>
<text transform="translate(18 160) rotate(-90)">Length, over the reference's</text>
</svg>
"##
    )
}

fn grid() -> String {
    let mut shapes = String::new();
    for (power, label) in TIMES {
        let x = x(10_f64.powi(power));
        shapes += &format!(r##"<path d="M{x:.0} 20V300" stroke="#ddd"/>"##);
        shapes += &format!("<text x=\"{x:.0}\" y=\"318\">{label}</text>\n");
    }
    for ratio in RATIOS {
        let y = y(ratio);
        shapes += &format!(r##"<path d="M70 {y:.0}H610" stroke="#ddd"/>"##);
        shapes += &format!("<text x=\"52\" y=\"{y:.0}\" dy=\"4\">{ratio:.1}</text>\n");
    }
    shapes
}

/// A line through a curve's points, a numbered dot on each, and its name beside the first.
fn draw(curve: &Curve, colour: &str) -> String {
    let place = |point: &Point| format!("{:.0} {:.0}", x(point.seconds), y(point.ratio));
    let places: Vec<_> = curve.points.iter().map(place).collect();
    let Some(first) = places.first() else { return String::new() };

    let line = places.join(" ");
    let mut shapes =
        format!(r#"<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>"#);
    for (point, place) in curve.points.iter().zip(&places) {
        let number = format!(r##"<text y="4" fill="#fff">{}</text>"##, point.effort);
        shapes += &format!(r#"<g transform="translate({place})"><circle r="8"/>{number}</g>"#);
    }
    let name = &curve.name;
    shapes += &format!(
        r#"<text transform="translate({first})" x="-24" y="4" font-weight="600">{name}</text>"#
    );
    format!("<g fill=\"{colour}\">{shapes}</g>\n")
}
