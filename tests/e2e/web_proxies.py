"""nginx and Caddy on loopback, with the very snippets that the docs give."""

import re

from browser import installed
from daemon import ROOT
from playground.certificates import make_certificates
from playground.process import Process, free_port, is_listening

NGINX = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
access_log access.log;
client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
{snippet}
}}"""
CADDY = "{{\nadmin off\nauto_https off\n}}\n{snippet}"


def snippet(language, replacements):
    text = re.search(rf"```{language}\n(.*?)```", (ROOT / "docs/web.md").read_text(), re.DOTALL)[1]
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


class Proxy(Process):
    """Puts TLS in front of a site, which is to be started afterwards."""

    def __init__(self, kind, folder, site):
        self.port, self.folder = free_port(), folder
        tls = make_certificates(folder, ["localhost"])
        config, backend = folder / "config", {"127.0.0.1:8080": f"127.0.0.1:{site.port}"}
        site.options["url"] = f"https://localhost:{self.port}"
        if kind == "nginx":
            ours = {
                "listen 443": f"listen 127.0.0.1:{self.port}",
                "/etc/ssl/play.example.org/fullchain.pem": tls.certificate,
                "/etc/ssl/play.example.org/privkey.pem": tls.key,
            }
            config.write_text(NGINX.format(snippet=snippet(kind, backend | ours)))
            command = [installed(kind), "-p", folder, "-c", config, "-e", "stderr"]
        else:
            start = f"{site.url} {{\nbind 127.0.0.1\ntls {tls.certificate} {tls.key}"
            config.write_text(
                CADDY.format(snippet=snippet(kind, backend | {"play.example.org {": start}))
            )
            command = [installed(kind), "run", "--adapter", "caddyfile", "--config", config]
        super().__init__(command, folder / "log", {"HOME": str(folder)})

    def start(self):
        super().start()
        self.wait_until(lambda: is_listening(self.port))
