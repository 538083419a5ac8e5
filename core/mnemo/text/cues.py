"""The general words by which two facts are compared, in English and Chinese.

In each table a comma ends a group of words that mean the same, and the first names the group. An
underscore joins a phrase. English words are also found inflected.
"""

# Words that say nothing about the claim.
FILLERS = """the, a an 一名 一位 一只 一种 一款 一台 一遍 一下, this these 这个 这 该 本, that,
    it its 它, their, you your, do does did,
    really very very_much just please simply generally 很 非常 十分 比较 请 都 均,
    remember_that note_that keep_in_mind 记住, 的, 了, 个, 来, 把, 先, 进行, 已 已经 already,
    gets, there, 时 的时候, 吧 啊 呢 哦"""
BE = """is are am be been being = works_as work_as 是 为 就是"""
PAST = """was were had did formerly previously originally ago yesterday 以前 曾经 曾 原来 原先
    过去 当时 昨天 上周 去年 上个月"""
NEGATIONS = """not no never don't doesn't isn't aren't didn't wasn't weren't won't shouldn't
    mustn't haven't hasn't dont doesnt avoid avoids avoiding forbidden forbid forbids prohibited
    banned disallowed neither nor 不 没 没有 不要 别 勿 请勿 切勿 禁止 严禁 避免 从不 绝不 不得
    不准 不许 不能 不可以 不应该 不允许 未"""
REJECTIONS = "instead_of rather_than in_place_of 而不是 而非"
"""What follows these is denied, and what went before is not."""

MARKS_OF_CHANGE = """now nowadays currently these_days anymore any_more instead from_now_on
    going_forward henceforth correction actually update: updated: 现在 目前 如今 现已 以后 今后
    从现在起 从今天起 更正 纠正 其实"""
VERBS_OF_CHANGE = """switched switching switch_to changed migrated upgraded downgraded bumped
    raised increased lowered reduced decreased extended shortened updated_to renamed rescheduled
    postponed pushed_to became converted ported transitioned reverted 改 改成 改为 改到 改在 换成
    换为 换到 换了 更换为 更改为 修改为 变成 变为 变更为 切换到 切换为 切换成 迁到 迁移到 迁移至
    迁至 升级到 升级为 升级至 升到 降到 降为 降级到 调整为 调整到 调到 提高到 增加到 减少到 缩短到
    缩短为 延长到 延长至 推迟到 提前到 更新为 更新到 转到 转为 挪到 移到"""

SHORTHANDS = {
    "dislike hate detest 讨厌 反感": "not like",
    "disable turn_off deactivate 关闭 禁用 关掉 停用": "not enable",
    "optional unnecessary 可选 无需 不必 不用再": "not need",
    "can't cannot unable_to 无法 不会": "not can",
    "no_longer stopped quit gave_up used_to 不再 戒了 戒掉 停止了": "now not",
    "dropped abandoned retired deprecated ditched 弃用 废弃 放弃": "now not use",
    "改用 换用 转用": "changed use",
    "moved relocated 搬到 搬去 搬家到 搬至 移居": "changed live to",
    "joined 跳槽到 入职 加入了": "changed work at",
    "rewritten 重写": "changed write",
    "took_over 接手 接替": "now is",
    "改名为 改名叫 改叫": "changed name is",
    "叫 名叫 叫做 named called": "name is",
    "包管理器 包管理工具": "package manager",
    "i'm": "user is",
    "we're it's": "is",
    "i've": "user have",
    "nightly 每晚": "every night",
    "daily everyday 每日": "every day",
    "weekly": "every week",
    "monthly": "every month",
    "住在 居住在 定居在 based_in": "live in",
    "任职于 就职于 供职于": "work at",
    "喜欢用 习惯用 爱用 prefer_to_use prefer_using": "like use",
}

LINKS = """in inside within 在 于 里 中, on, at, for 用于 用来 对于 做, to into onto 到, as 作为,
    with using via through 通过, by 由 被, of, from 从, and & 和 与 及 以及 并 并且 且"""
CLAUSE_OPENERS = "which because since so but 因为 所以 但 但是 不过"
LIMITS = """only 只 仅 只有 只在, except 除了, unless 除非,
    if provided assuming as_long_as 如果 若 前提 只要, when whenever, while, until 直到, without,
    but 但 但是 不过, however, although though, sometimes occasionally 有时 偶尔,
    maybe perhaps probably might 可能 也许, rarely seldom 很少, temporarily 暂时 临时,
    otherwise 否则, or 或 或者, wrong false incorrect outdated obsolete 错误 过时"""
"""Words that narrow a claim, so that a text with one is no mere extension of a text without."""
ADDITIONS = "also too additionally as_well another 也 还 另外 同时"

LIGHT_SUBJECTS = """user i me my user's 用户 我 本人,
    project we our us repo's codebase 项目 本项目 我们"""
LIGHT_VERBS = """use adopt 用 使用 采用 选用,
    run ran execute listen happen occur 运行 跑 执行 监听,
    store keep kept retain save put 保存 存放 存储 放 存 保留, live reside locate 住 居住 位于,
    write written wrote implement 写 编写, set configure_to 设置 设 设为 设置为 定"""
LIGHT_WORDS = """must should always shall have_to has_to need_to make_sure be_sure ensure 必须 要
    应该 应当 总是 始终 一律 务必 一定 统一 一直"""
"""A restatement may leave these out, but not put one in another's place."""

VERBS = """like prefer love enjoy favor fond_of fan_of 喜欢 偏好 喜爱 爱 偏爱 更喜欢 倾向于,
    want 希望 想要, need require mandatory 需要 要求, have has 有 拥有,
    own responsible_for in_charge_of 负责, maintain 维护, allow permit 允许, work 工作 上班,
    host 托管, deploy 部署, enable turn_on activate 开启 启用 打开, can able_to 可以 能 会,
    know familiar_with 熟悉 懂 了解, speak 说, learn study 学 学习, support 支持, play 玩, drive,
    include contain 包含 包括, depend rely 依赖于, drink 喝, eat 吃, take, expire 过期,
    report 汇报, answer reply respond response 回答 回复, delete remove 删除 移除, visit,
    allergic 过敏, replace supersede 取代 代替 替代 替换"""
MANY_VALUED = """like want allow know speak learn support play include depend drink eat visit
    allergic can need have enable delete"""

ATTRIBUTES = """port 端口 端口号, version 版本 版本号, name 名字 姓名 名称, default 默认,
    favorite favourite preferred 最喜欢 最爱, main primary 主要 主力, current 当前, owner 负责人,
    maintainer, lead leader 组长, manager boss 经理 主管 上级, timeout 超时, limit 上限 限制,
    deadline due 截止, time 时间, date 日期, timezone time_zone 时区, address 地址,
    email e-mail 邮箱, phone 电话 手机号, url, path 路径, directory folder dir 目录 文件夹,
    region 区域, location 位置, level 级别, size 大小, length 长度, width 宽度, count 数量,
    threshold 阈值, interval 间隔, ttl, budget 预算, price 价格, age 年龄, birthday 生日,
    title 职位, editor 编辑器, ide, shell, browser 浏览器, theme 主题, font 字体,
    database db 数据库, framework 框架, branch 分支, license licence 许可证, domain 域名,
    status 状态, provider, format 格式, engine 引擎, on-call oncall 值班, maximum max 最大,
    minimum min 最小"""
"""What a thing has one of."""

SYNONYMS = """repository repo 仓库 代码库, configuration config 配置, production prod 生产 线上,
    development dev 开发, environment env 环境, documentation docs doc 文档, application app 应用,
    dependency deps 依赖, pull_request pr prs, test 测试, package,
    file 文件, every each 每, all 所有 全部,
    code 代码, before prior_to 前 之前, after 后 之后,
    concise brief short terse succinct 简洁 简短 精简 简明,
    verbose detailed lengthy 冗长 详细 啰嗦, big large 大, small little 小, fast quick 快,
    start begin, finish complete, buy purchase, color colour 颜色, behavior behaviour,
    comment 注释, commit 提交, indent indentation 缩进, release 发布, review 审查 评审 审核,
    check verify 检查, wife 妻子 老婆, husband 丈夫 老公, backup back_up 备份, log 日志,
    cache 缓存, service 服务, server 服务器, frontend front-end 前端, backend back-end 后端,
    team 团队, usually typically normally 通常 一般, often frequently 经常 常常,
    about approximately roughly 大约, developer programmer 程序员, mother mom mum 妈妈 母亲,
    father dad 爸爸 父亲, child kid children 孩子, movie film 电影, photo picture 照片,
    dark 深色 暗色, light 浅色 亮色, mode 模式, manage management 管理, morning 早上 上午 早晨,
    afternoon 下午, night evening 晚上, approval approve 批准, explanation explain 解释,
    javascript js, typescript ts, postgresql postgres, kubernetes k8s,
    vscode vs_code visual_studio_code, golang, node node.js nodejs, macos mac, tab 制表符,
    english 英文 英语, chinese 中文 汉语, japanese 日语 日文, github_actions, gitlab_ci"""

UNITS = {
    "duration": """ms millisecond 毫秒, second sec s 秒 秒钟, minute mins 分钟,
        hour h hr hrs 小时, day d 天, week 周 星期, month 个月, year 岁""",
    "size": "byte 字节, kb, mb, gb, tb",
    "share": "% percent",
    "text": "space 空格, character char 字符, column 列, line 行",
    "count": "times 次 遍, 人",
}
NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve"""
LABELS = """number no. # issue ticket bug pull_request step item note fact rule task chapter phase
    case option id 第 编号 步骤 工单"""
"""A number after one of these tells things apart; it is not a value."""
WEEKDAYS = """monday 周一 星期一, tuesday 周二 星期二, wednesday 周三 星期三,
    thursday 周四 星期四, friday 周五 星期五, saturday 周六 星期六,
    sunday 周日 周天 星期日 星期天, weekend 周末, weekday 工作日, noon 中午, midnight 午夜,
    pm p.m"""
MONTHS = """january jan, february feb, march, april apr, may, june, july, august aug,
    september sep sept, october oct, november nov, december dec"""

OPPOSITES = """dark light, concise verbose, concise long, big small, fast slow, high low,
    before after, tab space, single double, true false, on off, public private, strict loose,
    formal casual, open closed, accept reject, include exclude, ascending descending, sync async,
    remote onsite, synchronous asynchronous, manual automatic, manually automatically,
    uppercase lowercase, early late, more less, over under, above below, left right,
    married single, online offline, morning night, morning afternoon, hot cold, 单 双, 高 低,
    同 异, 手 自, 公 私"""

COMPOUNDS = """不同 不错 不断 不仅 不少 不管 不论 不久 不足 特别 分别 级别 类别 区别 识别 性别
    个别 别名 别人 未来 费用 调用 作用 引用 通用 专用 常用 可用 复用 信用 用例 用法 用途 在线 存在
    正在 行为 认为 成为 有效 有关 重要 摘要 必要 会议 会话 开会 站会 机会 社会 功能 性能 智能 中心
    中间 中国 其中 里程 目的 时候 时长 时期 本地 脚本 文本 成本 日本 基本 内存 库存 存档 绑定 锁定
    稳定 定时 定义 定期 开放 播放 大写 小写 缩写 读写 修改 改动 改进 说明 小说 学校 大学 同学 数学
    科学 学生 爱好 可爱 跑步 理由 路由 自由 由于 关于 大于 小于 等于 参与 合并 并发 并行 及时 来源
    个人 设计 设备 建设 首都 成都 将来 先生 优先 平均 申请 请求 邀请 还原 从库 主从 前缀 后缀 后台
    前台 最后 然后 银行 周期 周报 周会 今天 明天 聊天 天气 列表 队列 大家 人员 一起 一样 一些 唯一
    万一 小组 标签 到期 收到 住宿"""
"""Chinese words that hold one of the words above without its meaning."""
