"""Widening a query to the same programming terms in the other language."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from mnemo.text import stopwords
from mnemo.text.tokens import HAN, has_han, pieces, stem, unified

_TERMS = """
抓取 scraping, 爬虫 crawler, 逆向 reverse, 部署 deploy, 部署 deployment, 架构 architecture,
接口 api, 接口 interface, 数据库 database, 数据库 db, 缓存 cache, 配置 config, 配置 configuration,
构建 build, 编译 compile, 调试 debug, 测试 test, 提交 commit, 合并 merge, 终端 terminal, 命令行 cli,
命令行 command line, 邮箱 email, 邮件 email, 模型 model, 插件 plugin, 渐变 gradient,
代码 code, 源码 source code, 函数 function, 方法 method, 变量 variable, 常量 constant,
参数 parameter, 参数 argument, 返回值 return value, 类型 type, 对象 object, 数组 array, 列表 list,
字典 dictionary, 字符串 string, 整数 integer, 枚举 enum, 泛型 generics, 继承 inheritance,
模块 module, 组件 component, 框架 framework, 依赖 dependency, 包管理器 package manager,
脚本 script, 注释 comment, 缩进 indent, 空格 space, 制表符 tab, 分号 semicolon, 引号 quote,
括号 bracket, 命名 naming, 驼峰 camel case, 下划线 underscore, 格式化 format, 风格 style,
规范 convention, 重构 refactor, 异常 exception, 错误 error, 报错 error, 警告 warning, 缺陷 bug,
修复 fix, 崩溃 crash, 异步 async, 同步 sync, 并发 concurrency, 线程 thread, 进程 process,
协程 coroutine, 回调 callback, 死锁 deadlock, 递归 recursion, 循环 loop, 算法 algorithm,
正则 regex, 编码 encoding, 序列化 serialization, 导入 import, 导出 export, 语法 syntax,
分支 branch, 主分支 main branch, 仓库 repository, 仓库 repo, 推送 push, 拉取 pull, 变基 rebase,
冲突 conflict, 标签 tag, 版本 version, 发布 release, 发版 release, 上线 release, 回滚 rollback,
评审 review, 审查 review, 合并请求 pull request, 补丁 patch, 热修复 hotfix, 更新日志 changelog,
单元测试 unit test, 集成测试 integration test, 端到端 end to end, 覆盖率 coverage, 断言 assertion,
压测 load test, 基准 benchmark, 持续集成 ci, 流水线 pipeline, 打包 package, 安装 install,
卸载 uninstall, 升级 upgrade, 更新 update, 删除 delete, 迁移 migration, 备份 backup, 恢复 restore,
重启 restart, 启动 start, 环境 environment, 环境变量 environment variable, 生产环境 production,
线上 production, 预发 staging, 虚拟环境 virtual environment, 本地 local, 远程 remote,
服务器 server, 服务端 server, 客户端 client, 服务 service, 微服务 microservice, 前端 frontend,
后端 backend, 容器 container, 镜像 image, 镜像 mirror, 集群 cluster, 节点 node, 实例 instance,
虚拟机 virtual machine, 操作系统 operating system, 网关 gateway, 代理 proxy, 负载均衡 load balancer,
域名 domain, 端口 port, 网络 network, 防火墙 firewall, 协议 protocol, 请求 request, 响应 response,
路由 route, 中间件 middleware, 超时 timeout, 重试 retry, 限流 rate limit, 队列 queue, 消息 message,
事件 event, 任务 task, 定时任务 cron, 调度 schedule, 日志 log, 监控 monitoring, 告警 alert,
指标 metric, 故障 incident, 性能 performance, 延迟 latency, 吞吐量 throughput, 优化 optimize,
内存 memory, 磁盘 disk, 存储 storage, 文件 file, 文件夹 folder, 目录 directory, 路径 path,
压缩 compress, 上传 upload, 下载 download, 数据 data, 查询 query, 索引 index, 事务 transaction,
字段 field, 主键 primary key, 外键 foreign key, 分片 shard, 副本 replica, 连接 connection,
连接池 connection pool, 分页 pagination, 排序 sort, 过滤 filter, 搜索 search, 校验 validation,
安全 security, 认证 authentication, 鉴权 auth, 授权 authorization, 权限 permission, 登录 login,
注册 register, 密码 password, 密钥 key, 密钥 secret, 令牌 token, 证书 certificate, 加密 encryption,
签名 signature, 哈希 hash, 漏洞 vulnerability, 会话 session, 账号 account, 用户 user, 管理员 admin,
界面 ui, 页面 page, 按钮 button, 表单 form, 表格 table, 布局 layout, 样式 style, 主题 theme,
深色 dark, 暗色 dark, 浅色 light, 字体 font, 颜色 color, 图标 icon, 图片 image, 动画 animation,
渲染 render, 模板 template, 状态 state, 状态 status, 浏览器 browser, 编辑器 editor, 工具 tool,
快捷键 shortcut, 键盘 keyboard, 命令 command, 扩展 extension, 设置 settings, 默认 default,
移动端 mobile, 桌面 desktop, 笔记本 laptop, 国际化 i18n, 翻译 translation, 语言 language,
中文 chinese, 英文 english, 英语 english, 时区 timezone, 日期 date, 时间戳 timestamp,
训练 training, 推理 inference, 数据集 dataset, 向量 vector, 提示词 prompt,
机器学习 machine learning, 文档 documentation, 文档 docs,
需求 requirement, 功能 feature, 设计 design, 项目 project,
产品 product, 团队 team, 同事 colleague, 经理 manager, 负责人 owner, 工程师 engineer,
开发者 developer, 客户 customer, 公司 company, 会议 comparison, 站会 standup, 迭代 sprint,
复盘 retrospective, 工单 ticket, 优先级 priority, 截止日期 deadline, 里程碑 milestone, 计划 plan,
流程 workflow, 工作流 workflow, 审批 approval, 值班 on call, 休假 vacation, 预算 budget,
报告 report, 通知 notification, 支付 payment, 订单 order, 发票 invoice, 名字 name, 角色 role,
偏好 preference, 许可证 license, 开源 open source, 周一 monday, 周二 tuesday, 周三 wednesday,
周四 thursday, 周五 friday, 周末 weekend
"""
BUILT_IN: tuple[tuple[str, str], ...] = tuple(
    (chinese, english)
    for chinese, _, english in (pair.strip().partition(" ") for pair in _TERMS.split(","))
)
LONGEST_PHRASE = 3
"""In English words."""
LONGEST_LEARNED = 6
"""In Chinese characters."""

_CHINESE_TERM = re.compile(
    "({})".format("|".join(sorted(dict(BUILT_IN), key=lambda term: -len(term))))
)
_ENGLISH = r"[A-Za-z]{2,24}(?:[ -][A-Za-z]{2,24}){0,2}"
_IN_BRACKETS = re.compile(rf"\( ?(?:({_ENGLISH})|([{HAN}]{{2,{LONGEST_LEARNED}}})) ?\)")
_EQUATED = re.compile(
    rf"([{HAN}]{{2,{LONGEST_LEARNED}}}) ?= ?({_ENGLISH})"
    rf"|({_ENGLISH}) ?= ?([{HAN}]{{2,{LONGEST_LEARNED}}})"
)
_CHINESE_TAIL = re.compile(rf"[{HAN}]+$")
_ENGLISH_TAIL = re.compile(r"(?<![A-Za-z0-9_./@-])[A-Za-z][A-Za-z -]*$")
_LEAD_IN = re.compile(
    r".*(?:我们|[使采启]用|称为|叫做|[的了是在和与或把被叫]|^用|(?<=[们都要先])用)"
)
_REMARK = re.compile(
    "^[不已未仅只别见如即由在用很最]|[的了吗]|可选|必[填须选]|推荐|默认|首选|暂时|临时|废弃|弃用|待定|重要|注意"
)
_ENGLISH_REMARKS = frozenset(
    "optional required recommended default deprecated preferred todo only not no see".split()  # noqa: SIM905
)

_Pair = tuple[str, str]
_Table = dict[str | tuple[str, ...], list[_Pair]]
"""From a Chinese term, or the stems of an English one, to the term and its translations."""


def split_at_terms(run: str) -> Iterator[tuple[str, bool]]:
    """A run of Chinese in parts, each with whether it is a built-in term."""
    return ((part, at % 2 == 1) for at, part in enumerate(_CHINESE_TERM.split(run)) if part)


def learned_pairs(content: str) -> list[tuple[str, str]]:
    """The (Chinese, English) pairs that a fact spells out, such as "熔断 (circuit breaker)".

    Brackets also hold examples and remarks: "数据库 (MySQL)", "pnpm（推荐）". So a name in
    capitals is not taken for a translation, nor is another word for a built-in term.
    """
    if content.isascii():
        return []
    text = unified(content)
    found: list[_Pair] = []
    for match in _IN_BRACKETS.finditer(text):
        before = text[max(0, match.start() - 60) : match.start()].rstrip(" ")
        if match[1]:
            found.append((_chinese_ending(before), match[1]))
        else:
            found.append((match[2], _english_ending(before)))
    if "=" in text:
        clauses = (_EQUATED.fullmatch(clause.strip()) for clause in re.split("[,;:。\n]", text))
        found += [(match[1] or match[4], match[2] or match[3]) for match in clauses if match]
    return list(dict.fromkeys((zh, en.lower()) for zh, en in found if _is_translation(zh, en)))


def _chinese_ending(text: str) -> str:
    run = _CHINESE_TAIL.search(text)
    term = run[0] if run else ""
    lead_in = _LEAD_IN.match(term)
    return term[lead_in.end() :] if lead_in else term


def _english_ending(text: str) -> str:
    """The words after the last function word, or nothing when it is unclear where a term starts."""
    run = _ENGLISH_TAIL.search(text)
    term: list[str] = []
    for word in reversed(run[0].split() if run else []):
        if word.lower() in stopwords.ENGLISH or stem(word.lower()) == "use":
            break
        term.insert(0, word)
    return " ".join(term) if len(term) <= LONGEST_PHRASE else ""


def _is_translation(chinese: str, english: str) -> bool:
    if not (2 <= len(chinese) <= LONGEST_LEARNED and len(english) > 2) or _REMARK.search(chinese):
        return False
    if known := _built_in().get(chinese):
        return any(_phrase(english) == _phrase(translation) for _, translation in known)
    words = english.replace("-", " ").split()
    if any(word.lower() in _ENGLISH_REMARKS for word in words):
        return False
    return english.islower() or (len(words) > 1 and all(word[1:].islower() for word in words))


def translations(query: str, learned: Iterable[tuple[str, str]] = ()) -> list[tuple[str, str]]:
    """Each glossary term in the query, with a translation. The longest term at a place wins."""
    extra = _learned(tuple(learned))
    tables = (_built_in(), extra) if extra else (_built_in(),)
    found: list[_Pair] = []
    words: list[str] = []
    for piece in pieces(query):
        if has_han(piece):
            found += _longest_matches(piece, LONGEST_LEARNED, tables)
            words.append("")
        else:
            words += _phrase(piece)
    found += _longest_matches(tuple(words), LONGEST_PHRASE, tables)
    return list(dict.fromkeys(found))


def _longest_matches(
    units: str | tuple[str, ...], longest: int, tables: tuple[_Table, ...]
) -> Iterator[_Pair]:
    start = 0
    while start < len(units):
        for end in range(min(start + longest, len(units)), start, -1):
            key = units[start:end]
            if key in tables[0] or key in tables[-1]:
                yield from (pair for table in tables for pair in table.get(key, ()))
                break
        start = end


@lru_cache(maxsize=20_000)
def _phrase(english: str) -> tuple[str, ...]:
    return tuple(map(stem, english.lower().removesuffix("'s").replace("-", " ").split()))


def _table(pairs: Iterable[_Pair]) -> _Table:
    table: _Table = {}
    for chinese, english in pairs:
        table.setdefault(chinese, []).append((chinese, english))
        table.setdefault(_phrase(english), []).append((english, chinese))
    return table


@cache
def _built_in() -> _Table:
    return _table(BUILT_IN)


@lru_cache(maxsize=4)
def _learned(pairs: tuple[_Pair, ...]) -> _Table:
    return _table(pairs)
