//! What frames cost and how they looked: records, history and statistics.

mod explanation;
mod grader;
mod history;
mod monitor;
mod record;
mod statistics;
mod summary;

pub use explanation::Explanation;
pub use grader::Grader;
pub use history::{Bar, Figures, History, Mark};
pub use monitor::Monitor;
pub use record::{FrameRecord, Stage, StepBurst};
pub use statistics::Statistics;
pub use summary::{Basis, Circumstances, Summary};
