import subprocess
import sys
import zipfile
from contextlib import closing

from flowstudio.template_tags import bundle
from tests.support.programs import ROOT
from tests.support.studio import Studio


def test_the_wheel_serves_pages_with_no_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={tmp_path}"]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    assert {path.name for path in site.iterdir() if not path.suffix} == {"flowstudio", "designer", "runs"}

    with closing(Studio(tmp_path, PYTHONPATH=str(site))) as studio:
        script = "import flowstudio.command as command; print(command.__file__); command.main()"
        command = [sys.executable, "-P", "-c", script, "serve", f"--port={studio.port}", "--no-browser"]
        server = studio.spawn("server", command)
        server.wait_for(studio.is_healthy, "the server was ready")
        assert str(site) in server.log
        assert b"Log in" in studio.anonymous.get("/accounts/login/").content
        assert studio.anonymous.get(bundle()["script"]).status == 200
        assert studio.add_user("ada").api.get("gallery/").expect(200)["results"]
