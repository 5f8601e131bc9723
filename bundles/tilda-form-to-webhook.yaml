version: 1.0.0
name:
  en: Tilda form to your own system
  ru: Заявка с Tilda в вашу систему
  pt: Formulário do Tilda no seu sistema
description:
  en: Pass each lead to your CRM or server as JSON, even if it is down for a while.
  ru: Передавайте каждую заявку в свою CRM или на сервер в JSON, даже если они ненадолго недоступны.
  pt: Repasse cada contato ao seu CRM ou servidor em JSON, mesmo que ele fique fora do ar por um tempo.
trigger:
  use: tilda.form_submitted
steps:
  - name: forward
    use: webhook.send
    input:
      body: "{{ trigger }}"
