//! The page has each of the CSV's figures under its own label.

use crate::labels::{assert_shown, charted, figure, headline, of_table, reports};
use crate::sandbox::Sandbox;

/// Every piece of `text` between `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

/// The header and the rows of a sweep's table.
fn every_table(page: &str) -> Option<(Vec<&str>, Vec<Vec<&str>>)> {
    let (header, body) = page.split_once("<h2>Every table</h2>")?.1.split_once("</thead>")?;
    let rows = between(body, "<tr>", "</tr>").into_iter().map(|row| between(row, "<td>", "</td>"));
    Some((between(header, "<th>", "</th>"), rows.collect()))
}

#[test]
fn each_charts_numbers_are_those_of_their_labels() {
    for (sandbox, rows) in reports() {
        let page = sandbox.read("a.html");
        let charts = between(&page, "<figure", "</figure>");
        assert!(!charts.is_empty());
        for chart in charts {
            let title = between(chart, "aria-label=\"", "\"")[0];
            let lines = between(chart, "<tr>", "</tr>");
            assert!(lines.len() > 2, "{title}");
            for line in &lines[1..] {
                let (label, cells) =
                    (between(line, "<th>", "</th>")[0], between(line, "<td>", "</td>"));
                let (category, series) = match label.ends_with(" players)") {
                    true => label.trim_end_matches(')').split_once(" (").unwrap(),
                    false => (label, ""),
                };
                assert_shown(label, cells[0], cells[1], charted(&rows, title, category, series));
            }
        }
    }
}

#[test]
fn each_headline_is_that_of_its_title() {
    let mut checked = 0;
    for (sandbox, rows) in reports() {
        let page = sandbox.read("a.html");
        for card in between(&page, "<div><dt>", "</div>") {
            let title = card.split_once("</dt>").unwrap().0;
            let (estimate, precision) =
                (between(card, "<dd>", "</dd>")[0], between(card, "<span>", "</span>")[0]);
            assert_shown(title, estimate, precision, figure(headline(&rows, title)));
            checked += 1;
        }
        let (header, lines) = every_table(&page).unwrap_or_default();
        for line in lines {
            let rows = of_table(&rows, line[0], line[1]);
            for (title, cell) in header.iter().zip(&line).skip(2) {
                assert_shown(title, cell, "", figure(headline(&rows, title)));
                checked += 1;
            }
        }
    }
    assert!(checked > 60, "{checked}");
}

#[test]
fn a_sweep_leads_with_blocks_and_has_one_precision_in_a_column() {
    let sandbox = Sandbox::new();
    sandbox.ok("domino --players 2-4 --hand-size 1-7 --games 100k --seed 1 -o a.html");
    let page = sandbox.read("a.html");
    assert_eq!(between(&page, "data-chart=\"", "\"")[0], "blocked");
    let decimals = |cell: &str| cell.split_once('.').unwrap_or_default().1.len();
    let (header, lines) = every_table(&page).unwrap();
    assert_eq!(header[2], "Blocked");
    for column in 2..header.len() {
        let first = decimals(lines[0][column]);
        assert!(lines.iter().all(|line| decimals(line[column]) == first), "{}", header[column]);
    }
    for chart in between(&page, "<figure", "</figure>") {
        let estimates = between(chart, "</th><td>", "</td>");
        assert!(estimates.iter().all(|estimate| decimals(estimate) == decimals(estimates[0])));
    }
}

#[test]
fn the_command_can_break_only_between_flags() {
    let sandbox = Sandbox::new();
    sandbox.ok("domino --teams --games 10 --seed 10 -o a.html");
    let page = sandbox.read("a.html");
    assert!(page.contains("code span { white-space: nowrap; }"));
    assert_eq!(
        between(between(&page, "<code>", "</code>")[0], "<span>", "</span>").join("|"),
        "simstats|domino|--strategy random|--players 4|--hand-size 7|--teams|--games 10|--seed 10"
    );
}

#[test]
fn the_page_stands_alone_and_its_command_makes_the_report_again() {
    for (sandbox, _) in reports() {
        let page = sandbox.read("a.html");
        assert!(
            page.contains("<svg")
                && ["<script", "src=", "href=", "url("].iter().all(|link| !page.contains(link))
        );
        let code = between(&page, "<code>", "</code>")[0];
        let command = code.replace("<span>", "").replace("</span>", "");
        assert_eq!(sandbox.csv(command.strip_prefix("simstats ").unwrap()), sandbox.read("a.csv"));
        sandbox.ok("merge a.csv -o merged.html");
        assert_eq!(sandbox.read("merged.html"), page);
    }
}

#[test]
fn a_chart_escapes_its_labels_and_has_only_finite_lengths() {
    for (sandbox, _) in reports() {
        for chart in between(&sandbox.read("a.html"), "<svg", "</svg>") {
            assert!(!chart.contains("NaN") && !chart.contains("inf"), "{chart}");
        }
    }
    let sandbox = Sandbox::new();
    let report = sandbox.csv("compare truco dealt random -n 9 --seed 1");
    sandbox.write("a.csv", report.replace("random", "<b>&"));
    sandbox.ok("merge a.csv -o a.html");
    let page = sandbox.read("a.html");
    assert!(
        between(&page, "<svg", "</svg>")[0].contains("&lt;b&gt;&amp;") && !page.contains("<b>")
    );
}
