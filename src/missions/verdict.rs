//! What is said of a repair. It comes from the test flights, so it is true of whichever repair was made.

use super::inspection::VARIATIONS;
use super::{Figure, Findings, Inspection, Mission};
use crate::engine::script::ScriptError;

/// Less than these is the difference between any two flights.
const SLIGHT_DELAY_MS: f64 = 8.0;
const SLIGHT_STUTTER_MS: f64 = 0.5;
const SLIGHT_PICTURES: f64 = 5.0;
const SLIGHT_CPU_PERCENT: f64 = 10.0;

#[derive(Default)]
pub struct Ruling {
    pub has_passed: bool,
    pub headline: String,
    pub sentence: String,
    /// Once it has passed: where it did not hold, or what the mission teaches.
    pub aside: String,
}

impl Ruling {
    pub fn on_error(error: &ScriptError) -> Ruling {
        Ruling { headline: error.headline(), sentence: error.sentence(), ..Ruling::default() }
    }

    pub fn of(mission: &Mission, findings: &Findings) -> Ruling {
        let Findings { tuning, before, after, variations } = findings;
        if let Some(error) = &after.error {
            return Ruling::on_error(error);
        }
        if let Some(goal) = after.failure() {
            let headline: &str = if *tuning == mission.flight.tuning() { "Broken" } else { "Still broken" };
            return Ruling {
                headline: headline.to_owned(),
                sentence: goal.complaint(&after.meter),
                ..Ruling::default()
            };
        }
        let mended = mission.goals.iter().filter(|goal| !goal.is_met(&before.meter));
        let mended: Vec<String> = mended.filter_map(|goal| change(goal.0, before, after)).collect();
        let costs: Vec<String> = costs(before, after);
        let price: String = if costs.is_empty() {
            "Nothing else got worse".to_owned()
        } else {
            format!("The cost: {}", costs.join("; "))
        };
        let aside: String = match VARIATIONS.iter().zip(variations).find(|(_, flight)| !flight.has_passed()) {
            Some(((name, ..), flight)) => {
                let complaint: Option<String> = flight.failure().map(|goal| goal.complaint(&flight.meter));
                let reason: Option<String> = flight.error.as_ref().map(ScriptError::sentence).or(complaint);
                format!("It does not hold with {name}. {}", reason.unwrap_or_default())
            }
            // The lesson speaks of the mission's own cure, and may be false of another.
            None if *tuning == mission.flight.tuning().with(&mission.cure) => mission.lesson.clone(),
            None => String::new(),
        };
        let headline: &str = if findings.holds_everywhere() { "Repaired in code, and it holds" } else { "Repaired" };
        let sentence: String = format!("This fix takes {}. {price}.", mended.join(", and "));
        Ruling { has_passed: true, headline: headline.to_owned(), sentence, aside }
    }
}

fn change(figure: Figure, before: &Inspection, after: &Inspection) -> Option<String> {
    let [from, to] =
        [before.meter.read(figure)?, after.meter.read(figure)?].map(|value| figure.show(value).to_string());
    (from != to).then(|| format!("{} from {from} to {to}", figure.name()))
}

fn costs(before: &Inspection, after: &Inspection) -> Vec<String> {
    let rise =
        |figure: Figure| after.meter.read(figure).zip(before.meter.read(figure)).map_or(0.0, |(to, from)| to - from);
    let worse = [
        (Figure::InputDelay, rise(Figure::InputDelay) > SLIGHT_DELAY_MS),
        (Figure::Stutter, rise(Figure::Stutter) > SLIGHT_STUTTER_MS),
        (Figure::Pictures, -rise(Figure::Pictures) > SLIGHT_PICTURES),
    ];
    let mut costs: Vec<String> = worse
        .into_iter()
        .filter(|(_, is_worse)| *is_worse)
        .filter_map(|(figure, _)| change(figure, before, after))
        .collect();
    if after.cpu_percent > before.cpu_percent + SLIGHT_CPU_PERCENT {
        costs.push(format!("CPU from {:.0}% to {:.0}%", before.cpu_percent, after.cpu_percent));
    }
    if after.meter.has_unequal_steps && !before.meter.has_unequal_steps {
        costs.push("steps of unequal length, so the same keys no longer give the same game".to_owned());
    }
    costs
}
