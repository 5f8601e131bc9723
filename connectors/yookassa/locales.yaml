"A payment has the buyer's name, phone or e-mail only if the shop put them in its metadata.": {ru: "Имя, телефон и почта покупателя есть в платеже, только если магазин передал их в metadata.", pt: "O pagamento só traz nome, telefone ou e-mail do comprador se a loja os pôs nos metadados."}
"A shop has one notification address. If your site already uses it, replacing it stops the site's orders being marked as paid.": {ru: "У магазина один адрес для уведомлений. Если его уже использует ваш сайт, после замены заказы на сайте перестанут отмечаться оплаченными.", pt: "A loja tem um só endereço de notificação. Se o seu site já o usa, trocá-lo impede que os pedidos do site sejam marcados como pagos."}
"Create a payment link": {ru: "Создать ссылку на оплату", pt: "Criar um link de pagamento"}
"Follow a shop's payments and refunds, and make payment links.": {ru: "Оплаты и возвраты магазина, ссылки на оплату.", pt: "Acompanhe pagamentos e reembolsos de uma loja e crie links de pagamento."}
"In the YooKassa dashboard, copy the shop's id, and under Integration, API keys, issue a secret key.": {ru: "В кабинете ЮKassa скопируйте идентификатор магазина и выпустите секретный ключ в разделе «Интеграция», «Ключи API».", pt: "No painel do YooKassa, copie o id da loja e, em Integração, Chaves de API, emita uma chave secreta."}
"Makes a page on which a customer can pay one amount.": {ru: "Создаёт страницу, где покупатель оплатит указанную сумму.", pt: "Cria uma página em que o cliente paga um valor."}
"Notices are not signed, so each is checked with YooKassa before anything runs.": {ru: "Уведомления не подписаны, поэтому каждое сначала проверяется в ЮKassa.", pt: "As notificações não são assinadas; cada uma é conferida no YooKassa antes de qualquer execução."}
"Only for a shop that issues fiscal receipts, which also needs an e-mail or a phone.": {ru: "Только для магазина, который выдаёт чеки; тогда нужна ещё почта или телефон.", pt: "Só para lojas que emitem nota fiscal, o que também exige e-mail ou telefone."}
"Page to return to": {ru: "Страница возврата", pt: "Página de retorno"}
"Payment link": {ru: "Ссылка на оплату", pt: "Link de pagamento"}
"Secret key": {ru: "Секретный ключ", pt: "Chave secreta"}
"Shop ID": {ru: "Идентификатор магазина", pt: "Id da loja"}
"This key can also make refunds; YooKassa has no read-only one.": {ru: "Этим ключом можно делать и возвраты; ключа только для чтения в ЮKassa нет.", pt: "Esta chave também faz reembolsos; o YooKassa não tem uma só de leitura."}
"Under Integration, HTTP notifications, paste the flow's address and tick payment.succeeded, payment.canceled and refund.succeeded.": {ru: "В разделе «Интеграция», «HTTP-уведомления» вставьте адрес связки и отметьте payment.succeeded, payment.canceled и refund.succeeded.", pt: "Em Integração, Notificações HTTP, cole o endereço do fluxo e marque payment.succeeded, payment.canceled e refund.succeeded."}
"VAT code": {ru: "Код ставки НДС", pt: "Código do IVA"}
"YooKassa gave no link for the payment.": {ru: "ЮKassa не вернула ссылку на оплату.", pt: "O YooKassa não devolveu o link do pagamento."}
"YooKassa": {ru: "ЮKassa", pt: "YooKassa"}
