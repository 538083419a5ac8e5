import pytest

from mnemo.text.entities import Entity, entities


def names(content):
    return {entity.name for entity in entities(content)}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Sessions are cached in Redis", {"Redis"}),
        ("Redis holds the sessions. The port is 6379.", {"Redis"}),
        ("Use TypeScript, not C#, C++ or .NET", {"TypeScript", "C#", "C++", ".NET"}),
        ("NEVER pass --no-verify on queue-07", {"--no-verify", "queue-07"}),
        ("See src/app.py and @kestrel/ui for max_size", {"src/app.py", "@kestrel/ui", "max_size"}),
        ("Alice's editor is Visual Studio Code", {"Alice", "Visual Studio Code"}),
        ("Builds run on GitHub Actions", {"GitHub Actions", "GitHub"}),
        ("The Heron API is slow", {"Heron API", "Heron", "API"}),
        ("Frontends use React/Vue", {"React", "Vue"}),
        ("Improve the Rust-based parser", {"Rust"}),
        ("Go is the backend language", {"Go"}),
        ("José works in Zürich", {"José", "Zürich"}),
        ('Run `pnpm test` on the "blue cluster"', {"pnpm test", "blue cluster"}),
        ("数据库每周五凌晨用pgBackRest做全量备份", {"pgBackRest"}),
        ("缓存用Redis，队列用Kafka", {"Redis", "Kafka"}),
        ("「星图」项目参考了《重构》", {"星图", "重构"}),
        ("我叫张三，是后端工程师", {"张三"}),
        ("用户的名字是李小龙", {"李小龙"}),
    ],
)
def test_names_are_found(content, expected):
    assert names(content) == expected


@pytest.mark.parametrize(
    "content",
    [
        "Always run the tests. Don't skip them. I'm serious!",
        "Prefers well-known and/or small libraries, e.g. at 5pm within 10ms",
        "Deployments happen weekly. Go to the dashboard first.",
        "IMPORTANT: Keep functions short",
        "- Write docs\n- Review them",
        'She said "stop, then think again" twice',
        "老板叫我写周报",
        "",
    ],
)
def test_ordinary_words_are_no_names(content):
    assert names(content) == set()


def test_a_name_is_listed_once_whatever_its_case():
    assert entities('Redis, REDIS and "redis"') == [Entity("redis")]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Kubernetes aka k8s runs the jobs", Entity("Kubernetes", ("k8s",))),
        ("Robert Smith (also known as Bob) leads", Entity("Robert Smith", ("Bob",))),
        ("we use postgres, a.k.a. pg", Entity("postgres", ("pg",))),
        ("星图又名天枢，是内部项目", Entity("星图", ("天枢",))),
        ("「灯塔」又称 Beacon", Entity("灯塔", ("Beacon",))),
    ],
)
def test_another_name_is_an_alias(content, expected):
    assert entities(content) == [expected]
