"""A real WordPress from Debian's packages, on loopback, that may call nothing but one site."""

import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from getpass import getuser
from pathlib import Path
from urllib.parse import urlsplit

from tests.support import free_port

INSTALLED = Path("/usr/share/wordpress")
MARIADB = shutil.which("mariadbd") or shutil.which("mariadbd", path="/usr/sbin")
IS_INSTALLED = bool(INSTALLED.exists() and MARIADB and shutil.which("php"))

CONFIGURATION = """<?php
define('DB_NAME', 'blog');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:{socket}');
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', '{address}');
define('WP_SITEURL', '{address}');
define('DISABLE_WP_CRON', true);
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';
"""
# By itself WordPress calls public hosts only, and on the usual ports.
PLUGIN = """<?php
add_filter('http_request_host_is_external', fn($is, $host) => $host === '127.0.0.1', 10, 2);
add_filter('http_allowed_safe_ports', fn() => [{port}]);
add_filter('pre_http_request', fn($reply, $options, $url) =>
    str_starts_with($url, '{site}/') ? $reply : new WP_Error('refused'), 10, 3);
add_filter('pre_wp_mail', '__return_true');
add_filter('wp_resource_hints', '__return_empty_array');
remove_action('wp_head', 'print_emoji_detection_script', 7);
"""
INSTALL = """
define('WP_INSTALLING', true);
require 'wp-load.php';
require 'wp-admin/includes/upgrade.php';
wp_install('A made-up blog', 'author', 'author@example.org', false);
"""
PUBLISH = """
require 'wp-load.php';
echo get_permalink(wp_insert_post(wp_slash([
    'post_title' => 'A made-up post', 'post_content' => $argv[1],
    'post_status' => 'publish', 'comment_status' => 'closed', 'ping_status' => 'closed',
])));
"""


@contextmanager
def running_wordpress(folder, site):
    """Gives a function that publishes links, each on a line of its own, and returns the post."""
    root, port = folder / "blog", free_port()
    shutil.copytree(INSTALLED, root, ignore_dangling_symlinks=True)
    address, database = f"http://127.0.0.1:{port}", folder / "socket"
    (root / "wp-config.php").write_text(CONFIGURATION.format(socket=database, address=address))
    (root / "wp-content/mu-plugins").mkdir()
    plugin = PLUGIN.format(site=site, port=urlsplit(site).port)
    (root / "wp-content/mu-plugins/one-site.php").write_text(plugin)

    def php(code, *arguments):
        return subprocess.check_output(["php", "-r", code, "--", *arguments], cwd=root, text=True)

    with ExitStack() as running, (folder / "log").open("w") as log:

        def start(command, family, place):
            process = subprocess.Popen(command, cwd=root, stdout=log, stderr=log)
            running.callback(process.wait)
            running.callback(process.kill)
            _wait_for(process, family, place, Path(log.name))

        # Without grant tables, an empty folder is a whole database server's data.
        (folder / "data/blog").mkdir(parents=True)
        options = [f"--datadir={folder / 'data'}", f"--socket={database}", f"--user={getuser()}"]
        options += ["--skip-networking", "--skip-grant-tables", "--innodb-log-file-size=4M"]
        start([MARIADB, "--no-defaults", *options], socket.AF_UNIX, str(database))
        php(INSTALL)
        start(["php", "-S", f"127.0.0.1:{port}"], socket.AF_INET, ("127.0.0.1", port))
        yield lambda *links: php(PUBLISH, "\n\n".join(links))


def _wait_for(process, family, place, log):
    for _ in range(1_200):
        with socket.socket(family) as probe:
            if probe.connect_ex(place) == 0:
                return
        if process.poll() is not None:
            break
        time.sleep(0.05)
    raise RuntimeError(log.read_text())
