"""Everyday English words, whose capital letter at the start of a sentence does not make a name."""

import re
from functools import cache

from mnemo.text import stopwords
from mnemo.text.tokens import stem

_EVERYDAY = """
    above according across afterwards against almost along already although always among another
    anyone anyway around avoid behind below beside besides between beyond cannot despite down either
    else enough even ever every everybody everyone everything except few finally first further hello
    hence hey hi however instead last later least less like may maybe meanwhile more most neither
    never next no nobody none nor not nothing now off often once one only other otherwise out
    outside inside over per perhaps please rather really same second several since someone sometimes
    soon still thanks therefore third though throughout thus today together tomorrow tonight toward
    under unless unlike up upon via whatever whenever whereas wherever within without yes yesterday
    yet two three four five six seven eight nine ten half daily weekly monthly yearly nightly early

    accept access add adopt agree aim allow answer apply approve ask assign assume attach attend
    back begin believe block bought break bring build built bump buy call cancel catch change check
    choose chose clean clear click clone close collect comment commit compare compile configure
    confirm connect consider continue convert copy cover create cut debug decide declare define
    delete deploy describe design disable discuss dislike document download draft drink drive drop
    eat edit enable end enforce enjoy ensure enter expect explain export expose fail favor favour
    feel fetch fill find finish fix flag focus follow force forget format found gave generate get
    give got grew group handle hate help hide hold hope ignore implement import include indent
    insert install join keep kept kill know launch lead learn leave left let limit link lint list
    live load lock log look love made maintain manage mean measure meet mention merge met migrate
    mock monitor move name need note notify omit open order own parse pass pay pick pin place plan
    play post prefer prefix prepare print provide publish pull push put ran raise reach read rebase
    rebuild record reduce refactor refer refresh reject release rely remember remind remove rename
    replace reply report require reset resolve respond restart restore retry return reuse revert
    review rotate run said save say scan schedule search see select send sent separate serve set
    share ship show sign skip sort speak specify spend split squash start stay stick stop store
    study submit suggest support switch sync take talk teach tell test think throw told took track
    treat trigger try turn type understand update upgrade upload use validate verify visit wait want
    warn watch went work wrap write written wrote
    adjust announce appear archive audit become capture centralize clarify combine complete consult
    contain correct count decrease depend detect develop display emit escape evaluate execute exit
    extend extract gather improve increase inform initialize inject inspect introduce invoke isolate
    leverage mark match minimize modify normalize notice optimize organize paste persist preserve
    press prevent prioritize protect receive recommend register reload repeat rerun reserve
    rewrite sanitize seem simplify strip suppose translate trim trust uninstall utilize

    account action address admin alert app application architecture argument assistant async auth
    author background backend backup base batch billing board body book branch browser budget bug
    business button cache case category certificate channel child children city class client cloud
    cluster code codebase coffee colleague color colour column command company component config
    constant container content context convention cost coverage credential customer dashboard data
    database date day deadline default demo dependency detail dev developer directory doc docstring
    domain editor email endpoint engineer entry environment error event example fact family feature
    feedback field file folder font food framework friend frontend function goal home hook host
    hotfix hour idea identity image incident index info input integration interface issue item job
    key label language laptop layout legacy level library line location login lunch machine member
    memory message method metric mobile mode model module money month morning music network night
    number object office option output owner package page partner password path pattern payment
    people performance person phone pipeline platform policy port preference priority problem
    process prod product profile program project prompt purpose quality query question queue rate
    reason repo repository request response result role rollback room root route rule schema screen
    script secret security server service session setup shell site size source space stack staff
    stage standard standup state status step storage string structure style summary system tab table
    tag target task team tech template terminal text theme thing ticket time timeout timezone tip
    title todo token tool topic traffic unit usage user value variable version view way web website
    week weekend window worker workflow year

    active automatic bad basic best better big common complex critical current custom dark different
    direct double easy empty external fast favorite favourite final free full general global good
    great hard high important internal large late latest light local long low main major manual max
    maximum min minimum minor multiple new nice normal old personal possible previous primary
    private public quick real recent remote right safe senior short simple single slow small special
    static strict strong top true false usual visual weak whole wrong
"""
_ENDING = re.compile(r".{4,}(?:ly|ing|tions?|sions?|ments?|ness|ity|ities|able|ous|[^e]ed)$")
_PLURAL_NAMES = frozenset({"windows"})


@cache
def _stems() -> frozenset[str]:
    return frozenset(map(stem, _EVERYDAY.split()))


def is_opener(word: str, by_ending: bool = True) -> bool:
    """Whether a lower-case word is an everyday one, by the list or by an ending such as -tion."""
    if word in stopwords.ENGLISH or (stem(word) in _stems() and word not in _PLURAL_NAMES):
        return True
    return by_ending and _ENDING.match(word) is not None
