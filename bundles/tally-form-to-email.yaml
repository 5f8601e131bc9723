version: 1.0.0
name:
  en: Tally form to e-mail
  ru: Заявка с Tally на почту
  pt: Formulário do Tally por e-mail
description:
  en: For each new lead from your form, get an e-mail.
  ru: На каждую новую заявку из формы получайте письмо на почту.
  pt: A cada novo contato do seu formulário, receba um e-mail.
trigger:
  use: tally.form_submitted
steps:
  - name: mail
    use: email.send
    input:
      subject:
        en: New lead
        ru: Новая заявка
        pt: Novo contato
      text:
        en: |-
          Name: {{ trigger.name }}
          Phone: {{ trigger.phone }}
          E-mail: {{ trigger.email }}
          {{ trigger.message }}
        ru: |-
          Имя: {{ trigger.name }}
          Телефон: {{ trigger.phone }}
          Почта: {{ trigger.email }}
          {{ trigger.message }}
        pt: |-
          Nome: {{ trigger.name }}
          Telefone: {{ trigger.phone }}
          E-mail: {{ trigger.email }}
          {{ trigger.message }}
