"""What an operator is told of a set-up, good or bad. No bad certificate is given a password."""

import re

from harness import wait_for
from rig import HOST, SECRET, LiveTest, free_ports


class Doctor(LiveTest):
    def complaint(self, *options):
        return self.host("doctor", *options, status=1).stderr

    def test_a_good_set_up_passes_and_its_trial_mail_is_not_answered(self):
        done = self.host("doctor")
        self.assertIn("the trial mail arrived", done.stdout)
        self.assertEqual({line.split()[0] for line in done.stdout.splitlines()}, {"ok"})
        self.serve_once()
        self.assertEqual(self.games.unread(), 1)
        self.assertIn("0 waiting or set aside, 0 unsent", self.status(0))

    def test_it_passes_beside_a_daemon_that_snatches_the_trial_mail(self):
        self.configure("inbox", handled="delete")
        report = self.open_drill()
        self.alice.send("MOVE A S", report)
        self.assertIn("the trial mail arrived", self.host("doctor").stdout)
        self.assertIn("1 order filed", self.alice.receive().subject)
        self.finish()

    def test_a_wrong_password(self):
        self.secret_file("mail.password", "open-barley")
        said = self.complaint()
        for section in ("inbox", "outbox"):
            self.assertRegex(said, rf"{section}: .* refused the login.*\n.*password.*\[{section}\]")
        self.assertNotIn("open-barley", said)

    def test_a_dead_port(self):
        port = free_ports(1, self.addCleanup)
        self.configure("inbox", url=f"imaps://127.0.0.1:{port}")
        self.configure("outbox", url=f"smtp://127.0.0.1:{port}")
        said = self.complaint()
        for section in ("inbox", "outbox"):
            self.assertRegex(
                said, rf"{section}: cannot connect to 127.0.0.1:{port}.*\n.*port.*\[{section}\]"
            )

    def test_an_address_whose_mail_goes_elsewhere(self):
        self.configure("inbox", user=self.carol.address)
        self.assertRegex(self.complaint("--wait", "0"), r"did not arrive.*\n.*lands in the mailbox")

    def use_relay(self, script):
        self.use_local("inbox", "maildir:mail/in")
        self.use_local("outbox", "sendmail:relay")
        self.program(
            "relay", f"#!/bin/sh\ncd '{self.dir}/mail/in'\n{script} >tmp/$$ && mv tmp/$$ new\n"
        )

    def test_a_relay_that_rewrites_message_ids_and_the_mend_for_it(self):
        self.use_relay('sed "s/^Message-ID:.*/Message-ID: <$$@relay.test>/"')
        self.assertRegex(self.complaint(), r"rewritten.*\n.*reply_token = plus-address")
        self.configure("host", reply_token="plus-address")
        self.host("doctor")

    def test_a_provider_that_has_no_plus_addresses(self):
        self.use_relay(f'[ "$5" = {HOST} ] || exit 67; cat')
        self.host("doctor")
        self.configure("host", reply_token="plus-address")
        self.assertRegex(self.complaint(), r"no such user.*\n.*reply_token.*games\+trial@")


class BadCertificate:
    """The tests for each kind below. `cause` is what the operator must be told."""

    def test_no_server_is_logged_in_to_and_the_cause_is_named(self):
        self.host("new", "drill", "--scenario", "tutorial", "--gm", self.master.address)
        for inbox, outbox in (("imaps", "smtp"), ("imap", "smtps"), ("pop3", ""), ("pop3s", "")):
            self.use("inbox", inbox)
            if outbox:
                self.use("outbox", outbox)
            for command in (["serve", "--once"], ["doctor"]):
                said = self.host(*command, status=1).stderr
                self.assertNotIn(SECRET, said)
                for scheme in filter(None, (inbox, outbox)):
                    server = f"localhost:{self.rig.port(scheme)}"
                    self.assertIn(f"the certificate of {server} {self.cause}", said)
            self.assertRegex(said, r"To mend it, .*ca_file.* under \[inbox\]")

        def goodbyes():
            return re.findall(r"-login: .*Disconnected.*", self.rig.log("imap"))

        wait_for(lambda: len(goodbyes()) >= 8, "Dovecot to log each connection")
        for goodbye in goodbyes():
            self.assertRegex(goodbye, "no auth attempts|before auth was ready")
        self.assertNotIn("Login:", self.rig.log("imap"))
        self.assertNotRegex(self.rig.log("smtp"), "<=|authenticator|A=plain")
        self.assertIn(self.cause, self.host("mail", "list").stdout)


class WrongName(BadCertificate, LiveTest):
    certificate, cause = "wrongname", "is for another name"


class Untrusted(BadCertificate, LiveTest):
    certificate, cause = "untrusted", "is not trusted"


class Expired(BadCertificate, LiveTest):
    certificate, cause = "expired", "has expired"
