//! `scripts/slurm_submit.sh`, with a mock `sbatch` that keeps the jobs for the tests to run.

use std::process::Command;

use crate::sandbox::{Ran, Sandbox};

/// Keeps the first job as `41.*` and the second as `42.*`, and answers as one cluster of several.
const WITH_MOCK_SBATCH: &str = r#"
sbatch() {
    local id=41
    [[ ! -e 41.sh ]] || id=42
    echo "${SBATCH_ARRAY_INX:+--array $SBATCH_ARRAY_INX }$*" >$id.options
    cat >$id.sh
    echo "$SHELLOPTS" >shell
    echo "$id;cluster"
}
export -f sbatch
bash "$@"
"#;
const RUN: &str = "truco --games 3000 --seed 7";

fn bash(sandbox: &Sandbox) -> Command {
    let mut bash = Command::new("bash");
    bash.current_dir(sandbox.path("."));
    // The tests may themselves be a job on a cluster.
    for variable in ["SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE", "SBATCH_ARRAY_INX"] {
        bash.env_remove(variable);
    }
    bash
}

/// Spreads [`RUN`] over three shards.
fn submission(sandbox: &Sandbox, arguments: &str) -> Command {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/slurm_submit.sh");
    let mut command = bash(sandbox);
    command.args(["-c", WITH_MOCK_SBATCH, "mock", script, "3", env!("CARGO_BIN_EXE_simstats")]);
    command.args(shlex::split(&format!("{RUN} {arguments}")).unwrap());
    command
}

fn succeed(command: &mut Command) -> Ran {
    let ran = Ran::from(command.output().unwrap());
    assert_eq!(ran.status, Some(0), "{command:?}: {}", ran.stderr);
    ran
}

fn submitted(arguments: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    assert_eq!(succeed(&mut submission(&sandbox, arguments)).stdout, "42\n");
    sandbox
}

/// Gives what the shard wrote to its log.
fn run_shard(sandbox: &Sandbox, shard: u32, variables: &[(&str, &str)]) -> String {
    let mut job = bash(sandbox);
    job.arg("41.sh").env("SLURM_ARRAY_TASK_ID", shard.to_string());
    succeed(job.envs(variables.iter().copied())).stderr
}

#[test]
fn the_jobs_give_the_report_of_a_single_run() {
    let sandbox = submitted("-o 'all games.csv'");
    assert!(sandbox.read("41.options").contains("--array 1-3 "));
    assert!(sandbox.read("42.options").contains("--dependency afterok:41 "));
    for shard in [3, 1, 2] {
        run_shard(&sandbox, shard, &[]);
    }
    succeed(bash(&sandbox).arg("42.sh"));
    assert_eq!(sandbox.read("all games.csv"), sandbox.csv(RUN));
}

#[test]
fn each_flag_reaches_its_job_however_it_is_spelled_and_wherever_the_jobs_start() {
    let flags = "--lang pt-BR -o r.html --confidence=99% --players 2,4 --decimal-comma";
    let sandbox = submitted(&format!("-qo q.csv {flags} -- -M a,b --chdir /"));
    let folder = sandbox.path(".").canonicalize().unwrap();
    assert!(sandbox.read("41.options").ends_with(&format!("--chdir {}\n", folder.display())));
    assert!(sandbox.read("42.options").contains("-M a,b --chdir / --clusters cluster "));
    for (job, shard) in [("41.sh", "1"), ("41.sh", "2"), ("41.sh", "3"), ("42.sh", "")] {
        let mut elsewhere = bash(&sandbox);
        succeed(
            elsewhere.current_dir("/").arg(sandbox.path(job)).env("SLURM_ARRAY_TASK_ID", shard),
        );
    }
    let whole = Sandbox::new();
    whole.ok(&format!("{RUN} -o q.csv {flags}"));
    assert_eq!(
        ["q.csv", "r.html"].map(|it| sandbox.read(it)),
        ["q.csv", "r.html"].map(|it| whole.read(it))
    );
}

/// Before bash 4.4, `set -u` takes an empty array for an unset one.
#[test]
fn no_options_are_no_error_in_an_old_bash() {
    let sandbox = Sandbox::new();
    succeed(submission(&sandbox, "").env("SHELLOPTS", "braceexpand"));
    assert!(
        sandbox.read("shell").contains("pipefail") && !sandbox.read("shell").contains("nounset")
    );
}

#[test]
fn a_shard_uses_the_cpus_that_it_was_given() {
    let sandbox = submitted("-- --cpus-per-task 5");
    let (per_task, on_node) = (("SLURM_CPUS_PER_TASK", "5"), ("SLURM_CPUS_ON_NODE", "7"));
    for (shard, variables, threads) in [
        (1, &[per_task, on_node][..], ", 5 threads)"),
        (2, &[on_node], ", 7 threads)"),
        (3, &[], ", 1 thread)"),
    ] {
        let log = run_shard(&sandbox, shard, variables);
        assert!(log.contains(threads), "{variables:?}: {log}");
    }
}

#[test]
fn threads_that_were_asked_for_are_kept() {
    for flag in ["--threads 3", "--threads=3", "-j 3", "-j3"] {
        let log = run_shard(&submitted(flag), 1, &[("SLURM_CPUS_PER_TASK", "5")]);
        assert!(log.contains(", 3 threads)"), "{flag}: {log}");
    }
}

#[test]
fn what_starts_the_shards_does_not_reach_the_merge() {
    let of_merge = |sandbox: &Sandbox| {
        sandbox.read("42.options").split(" --chdir ").next().unwrap().to_owned()
    };
    let plain_merge = of_merge(&submitted("-- -A club -Q --deadline noon"));
    assert!(plain_merge.contains(" -A club -Q --deadline noon "), "{plain_merge}");
    for options in [
        "-Q --array 1-3%2 --dependency afterok:9 --hold",
        "-Q --array=1-3%2 --dependency=afterok:9",
        "-Q --ar 1,2-3:1 --dep singleton --ho",
        "-Q --arr=1-3 --depend=singleton",
        "-Q -a 1-3%2 -d afterok:9 -H",
        "-Q -a1-3%2 -dafterok:9",
        "-Qa 1-3 -Hdafterok:9",
    ] {
        let options = format!("-A club {options} --deadline noon");
        let sandbox = submitted(&format!("-- {options}"));
        assert!(sandbox.read("41.options").contains(&format!(" {options} --chdir ")), "{options}");
        assert_eq!(of_merge(&sandbox), plain_merge, "{options}");
    }
}

#[test]
fn an_array_in_the_environment_does_not_reach_the_merge() {
    let sandbox = Sandbox::new();
    succeed(submission(&sandbox, "").env("SBATCH_ARRAY_INX", "1-3"));
    assert!(!sandbox.read("42.options").contains("--array"));
}

#[test]
fn a_mistake_submits_nothing() {
    for (arguments, cause) in [
        ("-- --array 0-2", "outside the shards, which are 1-3"),
        ("-- -a1,2-4%2", "outside the shards, which are 1-3"),
        ("-- --dependency", "--dependency needs a value"),
        ("--shard 1/2", "leave --shard out"),
        ("--log=a.csv", "leave --log out"),
        ("--players 3", "--players 3"),
        ("-qo nowhere/a.pdf", "must end in"),
    ] {
        let sandbox = Sandbox::new();
        let ran = Ran::from(submission(&sandbox, arguments).output().unwrap());
        assert_eq!((ran.status, sandbox.files()), (Some(2), vec![]), "{arguments}");
        assert!(ran.stderr.contains(cause), "{arguments}: {}", ran.stderr);
    }
}
