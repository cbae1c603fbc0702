//! The weights while they are learned: real numbers, which the beam's integers follow.

use serde::{Deserialize, Serialize};
use slidebase_core::{
    Metric,
    quick::training::{MOVE, Weights, window_classes},
};

use super::lessons::Nudge;

/// What a parameter keeps of its energy at each step. It remembers about its last thousand.
const FADING: f32 = 0.999;
/// Added to the energy, so that the first steps of a rare feature are not huge.
const LEAST_ENERGY: f32 = 30.0;

/// One number that is learned: the weight of a term, or of a class of windows.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Parameter {
    /// In moves.
    value: f32,
    /// A fading sum of its squared gradients. The larger that is, the smaller are its steps.
    energy: f32,
    /// The sum of its nudges in this lesson.
    gradient: f32,
    /// What `Model::weights` holds for it.
    rounded: i16,
    /// Whether it stays 0, because the goal has its feature.
    is_fixed: bool,
    is_nudged: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "SavedModel", into = "SavedModel")]
pub struct Model {
    weights: Weights,
    parameters: Vec<Parameter>,
    /// By parameter: the features that share it.
    features: Vec<[u32; 8]>,
    /// By feature.
    parameter_of: Vec<u32>,
    /// The parameters that have been nudged in this lesson.
    nudged: Vec<u32>,
}

/// All of a model that does not follow from the rest.
#[derive(Serialize, Deserialize)]
struct SavedModel {
    counts_slides: bool,
    parameters: Vec<Parameter>,
}

impl From<Model> for SavedModel {
    fn from(model: Model) -> Self {
        Self { counts_slides: model.weights.metric == Metric::Mtm, parameters: model.parameters }
    }
}

impl From<SavedModel> for Model {
    fn from(saved: SavedModel) -> Self {
        let metric = if saved.counts_slides { Metric::Mtm } else { Metric::Stm };
        let mut model =
            Self { parameters: saved.parameters, ..Self::new(Weights::untrained(metric)) };
        for (parameter, sharers) in model.parameters.iter().zip(&model.features) {
            for &feature in sharers {
                model.weights.set(feature as usize, parameter.rounded.into());
            }
        }
        model
    }
}

impl Model {
    pub fn new(weights: Weights) -> Self {
        let mut features = Vec::new();
        for first in Weights::FIRST_WINDOWS {
            window_classes(|class| features.push(class.map(|window| (first + window) as u32)));
        }
        features.extend((Weights::FIRST_TERM..Weights::FEATURES).map(|term| [term as u32; 8]));

        let mut parameters = Vec::new();
        let mut parameter_of = vec![0; Weights::FEATURES];
        for (number, sharers) in (0..).zip(&features) {
            for &feature in sharers {
                parameter_of[feature as usize] = number;
            }
            let feature = sharers[0] as usize;
            let weight = weights.get(feature);
            parameters.push(Parameter {
                value: weight as f32 / MOVE as f32,
                rounded: weight as i16,
                is_fixed: Weights::is_solved_feature(feature),
                ..Parameter::default()
            });
        }
        Self { weights, parameters, features, parameter_of, nudged: Vec::new() }
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    pub fn into_weights(self) -> Weights {
        self.weights
    }

    /// Moves each parameter by the sum of its nudges, scaled as in RMSProp.
    pub fn learn(&mut self, nudges: &[Nudge], rate: f32) {
        self.nudged.resize(nudges.len(), 0);
        let mut count = 0;
        for nudge in nudges {
            let number = self.parameter_of[nudge.feature as usize];
            let parameter = &mut self.parameters[number as usize];
            parameter.gradient += nudge.moves;
            // A parameter that is already listed is dropped by overwriting it, which needs no branch.
            self.nudged[count] = number;
            count += usize::from(!parameter.is_nudged & !parameter.is_fixed);
            parameter.is_nudged = true;
        }
        for &number in &self.nudged[..count] {
            let parameter = &mut self.parameters[number as usize];
            let gradient = parameter.gradient;
            parameter.gradient = 0.0;
            parameter.is_nudged = false;
            parameter.energy = FADING * parameter.energy + gradient * gradient;
            parameter.value += rate * gradient / (LEAST_ENERGY + parameter.energy).sqrt();
        }
    }

    /// Brings the integer weights up to date.
    pub fn update_weights(&mut self) {
        for (parameter, sharers) in self.parameters.iter_mut().zip(&self.features) {
            let scaled = parameter.value * MOVE as f32;
            if (scaled - f32::from(parameter.rounded)).abs() <= 0.5 {
                continue;
            }
            let rounded = scaled.round() as i32;
            for &feature in sharers {
                self.weights.set(feature as usize, rounded);
            }
            // A weight has few bits, and its parameter must not run on beyond them.
            let held = self.weights.get(sharers[0] as usize);
            parameter.rounded = held as i16;
            if held != rounded {
                parameter.value = held as f32 / MOVE as f32;
            }
        }
    }
}
