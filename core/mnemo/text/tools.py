"""What well-known tools are.

People store "I use Helix" and ask for their "editor". The model has never heard of most tools, and
they share no word with their kind, so this is the one place where Mnemo needs to be told.
"""

RIVALS = {
    "node installer": "npm pnpm yarn bun",
    "js runtime": "node deno",
    "python installer": "pip uv poetry pipenv conda pdm",
    "editor": "vim neovim emacs vscode zed helix sublime intellij pycharm webstorm cursor nano",
    "shell": "bash zsh fish powershell nushell",
    "terminal": "iterm iterm2 alacritty kitty wezterm ghostty warp",
    "system": "windows macos linux ubuntu debian fedora nixos",
    "browser": "chrome firefox safari brave",
    "database": "postgresql mysql mariadb sqlite mongodb oracle dynamodb",
    "cache": "redis memcached valkey",
    "queue": "kafka rabbitmq sqs nats pulsar",
    "ui framework": "react vue angular svelte",
    "web framework": "django flask fastapi rails express",
    "bundler": "webpack vite rollup esbuild parcel rspack",
    "test runner": "jest vitest mocha pytest unittest",
    "linter": "ruff flake8 pylint black yapf eslint biome",
    "jvm build": "maven gradle",
    "version control": "git svn mercurial",
    "forge": "github gitlab bitbucket gitea",
    "ci": "jenkins circleci travis buildkite github_actions gitlab_ci",
    "cloud": "aws gcp azure heroku vercel netlify 阿里云 腾讯云",
    "containers": "docker podman",
    "naming": "camelcase snake_case kebab-case pascalcase",
    "notes": "notion obsidian logseq evernote",
    "tracker": "jira trello asana",
    "language": "python java javascript typescript rust golang go ruby kotlin swift php c++ c#",
    "tongue": "english chinese japanese french german spanish",
}
"""Well-known things of which one takes another's place."""

_KINDS = {
    "package manager, dependency manager, 包管理, 依赖管理": "{node installer} {python installer}"
    " cargo composer bundler nuget homebrew {jvm build}",
    "editor, ide, 编辑器": "{editor} nvim vs_code visual_studio xcode goland clion android_studio",
    "shell": "{shell}",
    "terminal, 终端": "{terminal} tmux zellij",
    "operating system, os, distro, 操作系统": "{system} arch centos wsl",
    "browser, 浏览器": "{browser} chromium vivaldi",
    "database, db, datastore, 数据库": "{database} postgres mongo cassandra clickhouse cockroachdb"
    " duckdb tidb neo4j sql_server supabase",
    "orm": "sqlalchemy prisma drizzle typeorm sequelize hibernate mybatis gorm",
    "cache, 缓存": "{cache}",
    "message queue, message broker, message bus, 消息队列": "{queue} rocketmq activemq celery",
    "search engine, 搜索引擎": "elasticsearch opensearch solr meilisearch typesense algolia",
    "frontend framework, ui framework, 前端框架": "{ui framework} next.js nuxt solidjs",
    "web framework, backend framework, 后端框架": "{web framework} nestjs laravel spring_boot gin",
    "framework, 框架": "{ui framework} {web framework} next.js nuxt nestjs spring_boot flutter",
    "css": "tailwind sass scss bootstrap unocss",
    "state management, 状态管理": "redux zustand pinia vuex mobx jotai",
    "build tool, build system, bundler, 构建工具, 打包工具": "{bundler} {jvm build} cmake bazel",
    "test framework, test runner, test tool, 测试框架, 测试工具": "{test runner} junit rspec"
    " playwright cypress selenium",
    "lint, linter, formatter, 代码检查, 格式化": "{linter} prettier clippy rustfmt gofmt rubocop",
    "type checker, 类型检查": "mypy pyright tsc",
    "version control, vcs, 版本控制": "{version control}",
    "code hosting, git hosting, 代码托管": "{forge} gitee",
    "ci, continuous integration, 持续集成": "{ci} teamcity",
    "cloud, hosting, 云服务, 云平台, 云厂商": "{cloud} cloudflare digitalocean hetzner fly.io",
    "container, 容器": "{containers} kubernetes k8s containerd",
    "infrastructure as code, iac": "terraform opentofu pulumi ansible cloudformation",
    "web server, reverse proxy, 反向代理": "nginx caddy traefik haproxy envoy",
    "monitoring, observability, 监控": "prometheus grafana datadog sentry opentelemetry new_relic",
    "error tracking, error reporting, 错误上报": "sentry bugsnag rollbar",
    "secret, password manager, 密钥, 密码管理": "vault 1password bitwarden keepass sops",
    "issue tracker, task tracker, project management, 项目管理": "{tracker} linear youtrack",
    "note app, note taking, 笔记软件, 记笔记": "{notes}",
    "chat app, chat tool, messenger, 聊天工具": "slack discord mattermost telegram 飞书 钉钉 微信",
    "design tool, 设计工具": "figma penpot photoshop",
    "programming language, 编程语言, 开发语言": "{language} scala elixir haskell zig dart lua",
}
_EVERYDAY_WORDS = ("go",)
"""Names that most facts would hold by chance."""


def kinds() -> list[tuple[str, str]]:
    """Each name of a kind, in English or Chinese, with each tool of that kind."""
    return [
        (name, tool.replace("_", " "))
        for names, tools in _KINDS.items()
        for name in names.split(", ")
        for tool in tools.format_map(RIVALS).split()
        if tool not in _EVERYDAY_WORDS
    ]
