"""The scripts of the example workflows, run as GitHub Actions would run them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from batches.cards import named

import fireworks_render as fw

DOCS = Path(fw.__file__).parents[1] / "docs"

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


def jobs(file):
    return yaml.safe_load((DOCS / file).read_text("utf-8"))["jobs"]


def run_script(script, **variables):
    subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script], env=os.environ | variables, check=True
    )


def git(*words, author="Ann"):
    identity = ["-c", f"user.name={author}", "-c", f"user.email={len(author)}@example.com"]
    unsigned = ["-c", "commit.gpgsign=false", "-c", "tag.gpgsign=false"]
    subprocess.run(["git", *identity, *unsigned, *words], check=True, capture_output=True)


def release_variables(tag):
    """Run the release workflow up to its render, and return the variables that it passes."""
    steps = {
        step.get("name"): step.get("run") for step in jobs("release-workflow.yml")["video"]["steps"]
    }
    record_arguments = 'fwrender() { printf "%s\\n" "$@" > arguments; }\n'
    script = steps["List the contributors"] + record_arguments + steps["Render the video"]
    run_script(script, TAG=tag, PROJECT="Widget", LOGO="", RUNNER_TEMP=str(Path.cwd()))
    arguments = Path("arguments").read_text("utf-8").splitlines()
    return dict(argument.split("=", 1) for argument in arguments if "=" in argument)


def test_the_release_workflow_credits_the_authors_since_the_last_tag():
    odd_name = "Zoë $(touch ran) 李"
    odd_tag = "v2.0$(touch${IFS}ran)"
    git("init")
    git("commit", "--allow-empty", "-m", "First", author="Early")
    git("tag", "v1.0")
    git("commit", "--allow-empty", "-m", "Second\n\nCo-authored-by: Cy <cy@example.com>")
    for author in (odd_name, odd_name, "update[bot]"):
        git("commit", "--allow-empty", "-m", "Another", author=author)
    git("tag", odd_tag)
    git("commit", "--allow-empty", "-m", "Last", author="update[bot]")
    git("tag", "valley")

    variables = release_variables(odd_tag)
    assert variables["version"] == odd_tag.removeprefix("v")
    names = Path(variables["contributors"]).read_text("utf-8").splitlines()
    assert names == [odd_name, "Ann", "Cy"]
    assert not Path("ran").exists()
    assert fw.load("release", variables).name == "release"

    assert Path(release_variables("v1.0")["contributors"]).read_text("utf-8") == "Early\n"
    only_bots = release_variables("valley")
    assert (only_bots["version"], only_bots["contributors"]) == ("valley", "")


@pytest.mark.parametrize("file", ["release-workflow.yml", "render-workflow.yml"])
def test_no_script_has_an_expression_pasted_into_it(file):
    scripts = [step.get("run", "") for job in jobs(file).values() for step in job["steps"]]
    assert not [script for script in scripts if "${{" in script]


def test_the_batch_workflow_uploads_the_folder_of_its_output():
    output = "cards/2027/{name}/card.png"
    folder = fw.batch("card.yaml", named("A"), output, at=5).folder
    for name, job in jobs("render-workflow.yml").items():
        (script,) = [step["run"] for step in job["steps"] if "FOLDER=" in step.get("run", "")]
        run_script(script, OUTPUT=output, GITHUB_ENV=name)
        assert Path(Path(name).read_text().strip().removeprefix("FOLDER=")).resolve() == folder
        moves = [step for step in job["steps"] if "artifact" in step.get("uses", "")]
        assert {step["with"]["path"] for step in moves} == {"${{ env.FOLDER }}"}
