//! Every answer: as a document for people, and as records for programs.

use crate::Report;
use crate::advice::Advice;
use crate::check::Findings;
use crate::document::Document;
use crate::report::csv;
use crate::report::records::Records;
use crate::truco::analysis::solve::Solution;

pub(crate) enum Answer {
    Reports(Vec<Report>),
    Replay(Document),
    Advice(Advice),
    Solution(Solution),
    Findings(Findings),
}

impl Answer {
    /// What people read. Reports have one for each run, and so none as a whole.
    pub fn document(&self) -> Option<Document> {
        match self {
            Answer::Reports(_) => None,
            Answer::Replay(document) => Some(document.clone()),
            Answer::Advice(advice) => Some(advice.document()),
            Answer::Solution(solution) => Some(solution.document()),
            Answer::Findings(findings) => Some(findings.document()),
        }
    }

    /// The rows of its CSV. A replay has none.
    pub fn records(&self) -> Option<Records> {
        match self {
            Answer::Reports(reports) => {
                let rows = reports
                    .iter()
                    .flat_map(|report| report.rows().map(|row| csv::cells(report, &row).into()));
                Some(Records::new(&csv::COLUMNS, rows.collect()))
            }
            Answer::Replay(_) => None,
            Answer::Advice(advice) => Some(advice.records()),
            Answer::Solution(solution) => Some(solution.records()),
            Answer::Findings(findings) => Some(findings.records()),
        }
    }
}
