//! Every answer: as a document for people, and as records for programs.

use crate::Report;
use crate::advice::Advice;
use crate::advice::review::Review;
use crate::check::Findings;
use crate::document::Document;
use crate::facts::Facts;
use crate::report::csv;
use crate::report::records::Records;
use crate::truco::analysis::solve::Solution;

pub(crate) enum Answer {
    Reports(Vec<Report>),
    Replay(Document),
    /// What can be asked at the table of that title.
    Facts {
        title: String,
        facts: Facts,
    },
    Advice(Advice),
    Review(Review),
    Solution(Solution),
    Findings(Findings),
}

impl Answer {
    /// What people read. Reports have one for each run, and so none as a whole.
    pub fn document(&self) -> Option<Document> {
        match self {
            Answer::Reports(_) => None,
            Answer::Replay(document) => Some(document.clone()),
            Answer::Facts { title, facts } => Some(facts.document(title.clone())),
            Answer::Advice(advice) => Some(advice.document()),
            Answer::Review(review) => Some(review.document()),
            Answer::Solution(solution) => Some(solution.document()),
            Answer::Findings(findings) => Some(findings.document()),
        }
    }

    /// The rows of its CSV. What is only told has none.
    pub fn records(&self) -> Option<Records> {
        match self {
            Answer::Reports(reports) => {
                let facts = csv::fact_columns(reports);
                let rows = reports.iter().flat_map(|report| csv::lines(report, &facts));
                Some(Records::new(&csv::header(&facts), rows.collect()))
            }
            Answer::Replay(_) | Answer::Facts { .. } => None,
            Answer::Advice(advice) => Some(advice.records()),
            Answer::Review(review) => Some(review.records()),
            Answer::Solution(solution) => Some(solution.records()),
            Answer::Findings(findings) => Some(findings.records()),
        }
    }
}
