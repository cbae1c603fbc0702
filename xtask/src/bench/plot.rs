//! Draws the length of quick paths against their time.

/// One effort on one set of boards.
pub struct Point {
    pub effort: u32,
    pub seconds: f64,
    /// The paths' length over the reference's.
    pub ratio: f64,
}

const COLOURS: [&str; 3] = ["#0f766c", "#b45309", "#6d28d9"];
const TIMES: [&str; 5] = ["1 ms", "10 ms", "100 ms", "1 s", "10 s"];

fn x(seconds: f64) -> f64 {
    70.0 + 130.0 * (seconds.log10() + 3.0)
}

fn y(ratio: f64) -> f64 {
    300.0 - 560.0 * (ratio - 1.0)
}

pub fn svg(curves: &[(String, Vec<Point>)]) -> String {
    let time = |(power, name): (i32, &str)| {
        let x = x(10_f64.powi(power));
        format!(
            "<path d=\"M{x:.0} 20V300\" stroke=\"#ddd\"/><text x=\"{x:.0}\" y=\"318\">{name}</text>\n"
        )
    };
    let length = |tenths: u32| {
        let y = y(f64::from(tenths) / 10.0);
        format!(
            "<path d=\"M70 {y:.0}H610\" stroke=\"#ddd\"/><text x=\"52\" y=\"{y:.0}\" dy=\"4\">1.{}</text>\n",
            tenths % 10
        )
    };
    let curve = |((name, points), colour): (&(String, Vec<Point>), &str)| {
        let place = |it: &Point| format!("{:.0} {:.0}", x(it.seconds), y(it.ratio));
        let dot = |it: &Point| {
            format!(
                "<g transform=\"translate({})\"><circle r=\"8\"/><text y=\"4\" fill=\"#fff\">{}</text></g>",
                place(it),
                it.effort
            )
        };
        let (line, dots): (Vec<_>, String) =
            (points.iter().map(place).collect(), points.iter().map(dot).collect());
        let (label, line) = (line.last()?, line.join(" "));
        Some(format!(
            "<g fill=\"{colour}\"><polyline points=\"{line}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\"/>{dots}\
             <text transform=\"translate({label})\" x=\"26\" y=\"-4\" font-weight=\"600\">{name}</text></g>\n"
        ))
    };
    let grid: String = (-3..).zip(TIMES).map(time).chain((10..=15).map(length)).collect();
    let curves: String = curves.iter().zip(COLOURS.into_iter().cycle()).filter_map(curve).collect();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 345" width="640" role="img" font-family="system-ui, sans-serif" font-size="12" text-anchor="middle" fill="#333">
<title>The length of quick paths against their time, by effort</title>
<rect width="640" height="345" fill="#fff"/>
{grid}{curves}<text x="340" y="337">Time a board; each dot is an effort</text>
<text transform="translate(18 160) rotate(-90)">Length, over the reference's</text>
</svg>
"##
    )
}
