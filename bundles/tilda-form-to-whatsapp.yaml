version: 1.0.0
name:
  en: Tilda form to WhatsApp
  ru: Заявка с Tilda в WhatsApp
  pt: Formulário do Tilda no WhatsApp
description:
  en: For each new lead from your form, greet the customer with your approved WhatsApp template, whose one variable is name.
  ru: На каждую новую заявку из формы отправляйте клиенту одобренный шаблон WhatsApp с одной переменной name.
  pt: A cada novo contato do seu formulário, envie ao cliente seu modelo aprovado do WhatsApp, cuja única variável é name.
trigger:
  use: tilda.form_submitted
steps:
  - name: greet
    use: whatsapp.send_template
    if: trigger.phone != ""
    input:
      phone: '{{ trigger.phone }}'
      variables:
        name:
          en: '{{ trigger.name ?? "customer" }}'
          ru: '{{ trigger.name ?? "клиент" }}'
          pt: '{{ trigger.name ?? "cliente" }}'
